// Talking to the server. Every failure is an Error with a plain message.

import { element } from "./parts.js";

export async function post(path, body, type = "application/json") {
  const request = { method: "POST", body, headers: { "Content-Type": type } };
  const reply = await fetch(path, request).catch(() => {
    throw new Error("The server does not answer. Is “difficulty serve” still running?");
  });
  if (reply.ok) return reply;
  const failure = await reply.json().catch(() => ({}));
  throw new Error(failure.error ?? `The server answered with status ${reply.status}.`);
}

export async function upload(path, parts) {
  const body = new Blob(parts);
  const limit = Number(element("file").dataset.limit);
  if (body.size > limit) throw new Error(`It is over ${limit / 1e6} MB. Open a smaller part.`);
  const bytes = await body.arrayBuffer().catch(() => {
    throw new Error(
      "It cannot be read. If it has changed, open it again. If it is a folder, choose its files.",
    );
  });
  return (await post(path, bytes, "application/octet-stream")).json();
}
