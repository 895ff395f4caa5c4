/** `element("button.icon", {onclick}, "text")`. Hyphenated keys are attributes; others, properties. */
export function element(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-")) node.setAttribute(key, value);
    else node[key] = value;
  }
  node.append(
    ...children.flat().filter((child) => child !== null && child !== undefined && child !== false),
  );
  return node;
}

export const button = (label, action, onclick) =>
  element("button", { type: "button", "data-action": action, onclick }, label);

export function svg(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

export function cleanHTML(markup) {
  const template = element("template", { innerHTML: markup });
  for (const node of template.content.querySelectorAll("*")) {
    if (node.matches("script, style, link, object, embed")) node.remove();
    for (const name of node.getAttributeNames())
      if (name.startsWith("on")) node.removeAttribute(name);
  }
  return template.innerHTML;
}
