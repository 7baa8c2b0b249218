/** Writes a dial's value into a link, so that the address bar need not wait for Python. */

/**
 * @param {BlobPart} data
 * @param {CompressionStream | DecompressionStream} stream
 */
function through(data, stream) {
  return new Response(new Blob([data]).stream().pipeThrough(stream));
}

/**
 * The link with these fields or options changed. qviz/workspace/link.py has the format.
 * @param {string} link
 * @param {{field: string, value?: unknown}[]} edits
 */
export async function edited(link, edits) {
  const [format, body] = link.split(".");
  const text = atob(body.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(text, (each) => each.charCodeAt(0));
  const view = await through(bytes, new DecompressionStream("deflate")).json();
  for (const { field, value } of edits) (field in view ? view : view.options)[field] = value;
  const packed = await through(
    JSON.stringify(view),
    new CompressionStream("deflate"),
  ).arrayBuffer();
  const written = btoa(String.fromCharCode(...new Uint8Array(packed)));
  return `${format}.${written.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}
