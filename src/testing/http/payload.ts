import { URLSearchParams } from 'node:url';
import { encodeText, fromSignedBytes, isBlobData } from '../common/bytes.js';

export interface Payload {
  bytes: Uint8Array;
  /** The content type when the script names none. */
  contentType: string;
}

export const FORM_TYPE = 'application/x-www-form-urlencoded';
const BOUNDARY = 'simulated-form-boundary';

/** An object goes as a form, never as JSON, whatever the content type says. */
export function encodePayload(payload: NonNullable<unknown>): Payload {
  if (Array.isArray(payload)) return { bytes: fromSignedBytes(payload), contentType: FORM_TYPE };
  if (isBlobData(payload)) return { bytes: payload.bytes, contentType: payload.contentType ?? FORM_TYPE };
  if (typeof payload !== 'object') return { bytes: encodeText(String(payload), 'UTF-8'), contentType: FORM_TYPE };
  const fields: [string, unknown][] = Object.entries(payload);
  if (fields.some(([, value]) => isBlobData(value))) {
    const bytes = Buffer.concat([...fields.flatMap(formPart), Buffer.from(`--${BOUNDARY}--\r\n`)]);
    return { bytes, contentType: `multipart/form-data; boundary=${BOUNDARY}` };
  }
  const form = new URLSearchParams(fields.map(([name, value]): [string, string] => [name, String(value ?? '')]));
  return { bytes: Buffer.from(form.toString()), contentType: FORM_TYPE };
}

function formPart([name, value]: [string, unknown]): Uint8Array[] {
  const file = isBlobData(value)
    ? `; filename="${value.name ?? ''}"\r\nContent-Type: ${value.contentType ?? 'application/octet-stream'}`
    : '';
  return [
    Buffer.from(`--${BOUNDARY}\r\nContent-Disposition: form-data; name="${name}"${file}\r\n\r\n`),
    isBlobData(value) ? value.bytes : encodeText(String(value ?? ''), 'UTF-8'),
    Buffer.from('\r\n'),
  ];
}
