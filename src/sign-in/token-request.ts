// What is said to a token endpoint (RFC 6749, and RFC 7523 for service accounts), and what its answer means.

import { isDictionary } from '../data/values.js';
import { excerpt } from '../errors/excerpt.js';
import { summarize } from '../errors/message.js';
import type { Outcome } from '../errors/outcome.js';
import type { HeaderMap } from '../http/headers.js';
import { encodeComponent } from '../http/url.js';
import { encodeBase64Text, signedJwt } from '../platform/bytes.js';
import { now } from '../platform/clock.js';
import { prepareRequest, type Request } from '../request/prepare.js';
import type { ClientGrant, ServiceAccountGrant, SignIn } from '../request/sign-in.js';
import { type Failure, permanent } from '../retry/failure.js';

/** Salesforce names no lifetime. If this is too long, a 401 renews the token. */
const DEFAULT_LIFETIME_SECONDS = 3600;
const RENEW_EARLY_SECONDS = 60;
const ASSERTION_SECONDS = 3600;
/** If the answer to a refresh is cut off, the grant may be lost. So none is begun with less time than this. */
const REFRESH_SECONDS = 10;
const TOO_LATE =
  'Too little time is left to use a refresh token safely. Go on in a later run, or raise deadlineSeconds.';

/** Who asks for a token: the request that needs it, and the engine's way to send another. */
export interface Caller {
  signIn: SignIn;
  request: Request;
  send: (request: Request) => Outcome;
}

export interface Issued {
  value: string;
  renewAt: number;
  refreshToken?: string;
  /** The server took the client's id and secret in the body. */
  isInBody?: boolean;
}

export function signInFailure(detail: string, facts: Partial<Failure> = {}): Failure {
  return permanent('invalid-request', 'sign-in', { detail, ...facts });
}

export const isFailure = (result: object): result is Failure => 'reason' in result;

function post({ signIn, request, send }: Caller, payload: HeaderMap, headers: HeaderMap = {}): Issued | Failure {
  const sentAt = now();
  const neededSeconds = Math.min(REFRESH_SECONDS, (request.options.deadlineSeconds ?? Infinity) / 2);
  if (payload.refresh_token && sentAt + neededSeconds * 1000 > request.deadline) {
    return signInFailure(TOO_LATE, { kind: 'deadline', retryable: true });
  }
  const outcome = send(
    prepareRequest(signIn.grant.tokenUrl, [], {
      payload,
      headers: { Accept: 'application/json', ...headers },
      secrets: [...signIn.secrets, ...signIn.tokens],
      // If a refresh token's answer was lost, the old token is all there is, and it is likeliest to work right now.
      idempotent: true,
      deadlineSeconds: request.options.deadlineSeconds,
    }),
  );
  if (!outcome.ok) {
    const { kind, retryable, retryAt } = outcome.failure;
    return signInFailure(summarize(outcome), { kind, retryable, retryAt });
  }
  const json = outcome.reply.json();
  const { access_token, refresh_token, expires_in, error, error_description } = isDictionary(json) ? json : {};
  if (typeof access_token !== 'string' || !/^[ -~]+$/.test(access_token)) {
    // The rest of the answer is not quoted, since it may hold a token under another name.
    const said = excerpt(
      [error, error_description].filter((part) => typeof part === 'string').join(': '),
      outcome.request.secrets,
    );
    return signInFailure(`${outcome.url.origin} gave no access_token.${said && ` "${said}"`}`, {
      kind: 'invalid-response',
    });
  }
  const refreshToken = typeof refresh_token === 'string' ? refresh_token : '';
  signIn.tokens.push(access_token, refreshToken);
  const seconds = Number(expires_in) > 0 ? Number(expires_in) : DEFAULT_LIFETIME_SECONDS;
  const renewAt = sentAt + (seconds - Math.min(RENEW_EARLY_SECONDS, seconds / 2)) * 1000;
  return { value: access_token, renewAt, refreshToken };
}

export function requestAsServiceAccount(caller: Caller, grant: ServiceAccountGrant): Issued | Failure {
  const iat = Math.floor(now() / 1000);
  let assertion: string;
  try {
    assertion = signedJwt(
      { ...grant.claims, aud: grant.tokenUrl, iat, exp: iat + ASSERTION_SECONDS },
      grant.privateKey,
    );
  } catch {
    return signInFailure("The service account's private_key is damaged. Paste the key file again, whole.");
  }
  caller.signIn.tokens.push(assertion);
  return post(caller, { grant_type: 'urn:ietf:params:oauth:grant-type:jwt-bearer', assertion });
}

/** Servers take the client's id and secret as Basic or in the body, and some refuse both at once. */
export function requestAsClient(caller: Caller, grant: ClientGrant, wasInBody: boolean): Issued | Failure {
  const { clientId, clientSecret, refreshToken } = grant;
  const fields: HeaderMap = refreshToken
    ? { grant_type: 'refresh_token', refresh_token: refreshToken, ...grant.fields }
    : { grant_type: 'client_credentials', ...grant.fields };
  if (!clientSecret) return post(caller, { ...fields, client_id: clientId });

  const basic = encodeBase64Text([clientId, clientSecret].map(encodeComponent).join(':'));
  caller.signIn.tokens.push(basic);
  const ask = (isInBody: boolean): Issued | Failure => {
    const result = isInBody
      ? post(caller, { ...fields, client_id: clientId, client_secret: clientSecret })
      : post(caller, fields, { Authorization: `Basic ${basic}` });
    return isFailure(result) ? result : { ...result, isInBody };
  };
  const first = ask(wasInBody);
  if (!isFailure(first) || first.retryable) return first;
  const second = ask(!wasInBody);
  if (!isFailure(second) || second.retryable || second.detail === first.detail) return second;
  // Either answer may be the one that names the real cause.
  return {
    ...second,
    detail: `${first.detail} Then, with the secret ${wasInBody ? 'as Basic' : 'in the body'}: ${second.detail}`,
  };
}
