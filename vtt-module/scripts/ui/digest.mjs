export { copyFrom } from "./clipboard.mjs";
export { openPost as openDigest } from "./post.mjs";
