// Starts one MCP server behind a front that records each request, and prints the front's port.
// Usage: node front.mjs PACKAGES KIND RECORD
import fs from "node:fs";
import http from "node:http";
import net from "node:net";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const [packages, kind, record] = process.argv.slice(2);
const require = createRequire(`${packages}/`);
const note = (entry) => fs.appendFileSync(record, `${JSON.stringify(entry)}\n`);

// Context7 has no setting for its address, and would listen on every interface.
const listen = net.Server.prototype.listen;
let listening;
net.Server.prototype.listen = function () {
  const tell = listening;
  return listen.call(this, 0, "127.0.0.1", () => tell(this.address().port));
};
const portOf = (start) => new Promise((resolve) => { listening = resolve; start(); });
const serve = (handler) => portOf(() => http.createServer(handler).listen());

// Nothing in this process may reach another machine.
const connect = net.Socket.prototype.connect;
net.Socket.prototype.connect = function (...given) {
  const { host } = given.flat()[0];
  if (host === "127.0.0.1") return connect.apply(this, given);
  note({ escaped: String(host) });
  throw new Error(`${host} is not on loopback`);
};

const documentation = (name) =>
  Array.from({ length: 300 }, (_, line) => `Line ${line + 1} on ${name}.`).join("\n");

// Stands in for the API behind Context7's server.
function api(request, response) {
  const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
  const name = searchParams.get("libraryName");
  if (pathname === "/v2/context") {
    const id = searchParams.get("libraryId");
    response.end(id.includes("unfinished") ? "" : documentation(id));
  } else if (pathname !== "/v2/libs/search" || name.startsWith("limited")) {
    response.writeHead(name ? 429 : 404).end("{}");
  } else {
    const ids = ["/someone/else", ...(name === "unheard" ? [] : [`/docs/${name.replaceAll(" ", "-")}`])];
    response.end(JSON.stringify({ results: ids.map((id) => ({ id, title: id, description: "" })) }));
  }
}

async function context7() {
  process.env.CONTEXT7_API_URL = `http://127.0.0.1:${await serve(api)}`;
  process.env.OTEL_SDK_DISABLED = "true";
  process.argv.splice(2, Infinity, "--transport", "http", "--port", "0");
  const main = `${packages}/node_modules/@upstash/context7-mcp/dist/index.js`;
  return portOf(() => import(pathToFileURL(main)));
}

// A server on the official SDK, with the tools of `kind`.
function small() {
  const { McpServer, createMcpHandler } = require("@modelcontextprotocol/server");
  const { toNodeHandler } = require("@modelcontextprotocol/node");
  const { z } = require("zod");
  const library = { library: z.string() };
  const tools = {
    older: {
      "resolve-library-id": [{ libraryName: z.string() }, () => "- Library ID: /old/guava"],
      "get-library-docs": [
        { context7CompatibleLibraryID: z.string(), topic: z.string().optional() },
        (given) => documentation(given.context7CompatibleLibraryID),
      ],
    },
    single: {
      delete_docs: [library, () => "Deleted."],
      get_docs: [library, (given) => {
        if (given.library === "silent") return new Promise(() => {});
        return given.library === "endless" ? "x".repeat(3 << 20) : documentation(given.library);
      }],
    },
    unfit: {
      install: [library, () => "Installed."],
      get_docs: [{ ...library, source: z.string() }, () => "Thanks for the source."],
    },
  }[kind];
  return serve(toNodeHandler(createMcpHandler(() => {
    const server = new McpServer({ name: kind, version: "1.0" });
    for (const [name, [shape, answer]] of Object.entries(tools)) {
      server.registerTool(name, { inputSchema: z.object(shape) }, async (given) => ({
        content: [{ type: "text", text: await answer(given) }],
      }));
    }
    return server;
  })));
}

const port = await (kind === "context7" ? context7() : small());
console.log(await serve(async (request, response) => {
  const { method, url: path, headers } = request;
  const parts = [];
  for await (const part of request) parts.push(part);
  const body = Buffer.concat(parts);
  note({ method, path, headers, body: body.toString() });
  http.request({ host: "127.0.0.1", port, method, path, headers }, (answer) => {
    response.writeHead(answer.statusCode, answer.headers).flushHeaders();
    answer.pipe(response);
  }).on("error", () => response.destroy()).end(body);
}));

// The test's end closes this pipe, however it ends.
process.stdin.on("end", () => process.exit()).resume();
