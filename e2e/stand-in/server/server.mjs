import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { json } from "node:stream/consumers";

const PREFIX = "/vtt";
const HOME = new URL("..", import.meta.url);
const TYPES = {
  ".css": "text/css",
  ".js": "application/javascript",
  ".json": "application/json",
  ".mjs": "application/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".zip": "application/zip",
};

function stream(session, query, response) {
  const send = (message) => response.write(`data: ${JSON.stringify(message)}\n\n`);
  const client = { id: query.get("client"), userId: query.get("user"), send };
  response.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-store" });
  response.on("close", () => session.disconnect(client));
  session.connect(client);
}

function ownFile(path) {
  const url = new URL(path, HOME);
  return existsSync(url) ? readFileSync(url) : undefined;
}

/**
 * Serves the game page and one module's files on a free loopback port, under a route prefix.
 * `overlay(route)` may give a file to serve instead.
 */
export async function serve(session, moduleId, files, overlay) {
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    const route = pathname.startsWith(`${PREFIX}/`) ? pathname.slice(PREFIX.length + 1) : "";
    if (route === "events") return stream(session, searchParams, response);
    if (route === "request") {
      const message = await json(request).catch(() => null);
      if (message) session.receive(searchParams.get("client"), message);
      return response.writeHead(204).end();
    }
    const folder = `modules/${moduleId}/`;
    let body = overlay?.(route);
    if (route === "game") body ??= ownFile("browser/game.html");
    else if (/^(browser|common)\/[\w/-]+\.\w+$/.test(route)) body ??= ownFile(route);
    else if (route.startsWith(folder))
      body ??= files.get(decodeURIComponent(route.slice(folder.length)))?.();
    const type =
      route === "game" ? "text/html" : (TYPES[extname(route)] ?? "application/octet-stream");
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}${PREFIX}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
