export type Blob = GoogleAppsScript.Base.Blob;

// Every charset is named: without one, Utilities turns each non-ASCII character into "?".

export function sha256(text: string): string {
  const digest = Utilities.computeDigest(Utilities.DigestAlgorithm.SHA_256, text, Utilities.Charset.UTF_8);
  return Utilities.base64EncodeWebSafe(digest);
}

export function toBase64(bytes: number[]): string {
  return Utilities.base64Encode(bytes);
}

export function fromBase64(text: string): number[] {
  return Utilities.base64Decode(text);
}

export function blobOf(bytes: number[], contentType: string | null = null, name: string | null = null): Blob {
  const blob = Utilities.newBlob(bytes);
  if (contentType !== null) blob.setContentType(contentType);
  if (name !== null) blob.setName(name);
  return blob;
}

export function utf8Bytes(text: string): number[] {
  return Utilities.newBlob(text).getBytes();
}

/** Each character as one byte, signed as the platform has them. */
export function latin1Bytes(text: string): number[] {
  return Array.from(text, (character) => (character.charCodeAt(0) << 24) >> 24);
}

export function decodeText(bytes: number[], charset = 'UTF-8'): string {
  return blobOf(bytes).getDataAsString(charset);
}

/** Gzip, as base64. */
export function pack(bytes: number[]): string {
  return toBase64(Utilities.gzip(blobOf(bytes, 'application/octet-stream')).getBytes());
}

export function unpack(text: string): number[] {
  return Utilities.ungzip(blobOf(fromBase64(text), 'application/x-gzip')).getBytes();
}
