import { hasMethods, isDictionary } from '../data/values.js';

export type Blob = GoogleAppsScript.Base.Blob;

export const isBlob = (value: unknown): value is Blob => hasMethods(value, 'getBytes');

export const isFormWithFile = (payload: unknown): boolean =>
  isDictionary(payload) && Object.values(payload).some(isBlob);

// Every charset is named: without one, Utilities turns each non-ASCII character into "?".

export function sha256(text: string): string {
  const digest = Utilities.computeDigest(Utilities.DigestAlgorithm.SHA_256, text, Utilities.Charset.UTF_8);
  return Utilities.base64EncodeWebSafe(digest);
}

/** A JSON Web Token, signed with RS256. Throws if the key is not sound. */
export function signedJwt(claims: object, privateKey: string): string {
  const parts = [{ alg: 'RS256', typ: 'JWT' }, claims].map((part) =>
    Utilities.base64EncodeWebSafe(JSON.stringify(part), Utilities.Charset.UTF_8),
  );
  const text = parts.join('.').replace(/=/g, '');
  const signature = Utilities.computeRsaSha256Signature(text, privateKey, Utilities.Charset.UTF_8);
  return `${text}.${Utilities.base64EncodeWebSafe(signature).replace(/=/g, '')}`;
}

export function toBase64(bytes: number[]): string {
  return Utilities.base64Encode(bytes);
}

export function encodeBase64Text(text: string): string {
  return Utilities.base64Encode(text, Utilities.Charset.UTF_8);
}

export function decodeBase64Text(encoded: string): string {
  return Utilities.newBlob(Utilities.base64Decode(encoded)).getDataAsString('UTF-8');
}

/** As UTF-8. */
export function blobOfText(text: string): Blob {
  return Utilities.newBlob(text);
}

/** From text that has one character for each byte. */
export function blobOfBytes(text: string): Blob {
  return Utilities.newBlob('').setDataFromString(text, 'ISO-8859-1');
}

/** Gzip, as base64. Only the compressed bytes cross from the platform, where each byte is an element of an array. */
export function pack(blob: Blob): string {
  return toBase64(Utilities.gzip(blob.copyBlob().setContentType('application/octet-stream')).getBytes());
}

export function unpack(text: string): Blob {
  return Utilities.ungzip(Utilities.newBlob(Utilities.base64Decode(text), 'application/x-gzip'));
}

// Each of these refuses a blob of another content type.

export function ungzip(blob: Blob): Blob {
  return Utilities.ungzip(blob.copyBlob().setContentType('application/x-gzip'));
}

export function unzip(blob: Blob): Blob[] {
  return Utilities.unzip(blob.copyBlob().setContentType('application/zip'));
}
