/** Gets a document from the site that offers it, as the browser would. */

/** The server's own limit. */
const MOST_BYTES = 16_000_000;
const SAVE_IT = "Save the file, then choose it here.";

export class DownloadError extends Error {
  /**
   * @param {string} message For the reader.
   * @param {boolean} [blocked] There was no answer, which may be for want of permission.
   */
  constructor(message, blocked = false) {
    super(message);
    this.blocked = blocked;
  }
}

/** @param {URL} address */
export async function download(address) {
  // With the reader's cookies, since a letter is often behind a sign-in.
  const response = await fetch(address, { credentials: "include" }).catch(() => {
    throw new DownloadError(`Plainly could not get the file from ${address.host}. ${SAVE_IT}`, true);
  });
  if (!response.ok || response.headers.get("Content-Type")?.startsWith("text/html")) {
    void response.body?.cancel();
    throw new DownloadError(`${address.host} did not give Plainly the file. You may need to sign in. ${SAVE_IT}`);
  }
  let bytes = 0;
  const counted = new TransformStream({
    transform(chunk, next) {
      if ((bytes += chunk.length) > MOST_BYTES) next.error();
      else next.enqueue(chunk);
    },
  });
  const content = await new Response(response.body?.pipeThrough(counted)).blob().catch(() => {
    const tooBig = `This file is over ${MOST_BYTES / 1e6} MB. Save only the pages that you need, then choose that file here.`;
    throw new DownloadError(bytes > MOST_BYTES ? tooBig : `Only part of the file came. ${SAVE_IT}`);
  });
  const [name] = new URLSearchParams(address.pathname.split("/").pop()).keys();
  return new File([content], name ?? "the file");
}
