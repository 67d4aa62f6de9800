export type HttpResponse = GoogleAppsScript.URL_Fetch.HTTPResponse;

/** The typings lack `timeoutSeconds`, which the platform documents. */
export type WireRequest = GoogleAppsScript.URL_Fetch.URLFetchRequest & { timeoutSeconds?: number };

export type Delivery = { responses: HttpResponse[] } | { exception: string };

/** Sends the requests together. One exception stands for all of them, and any of them may have been sent. */
export function deliver(requests: WireRequest[]): Delivery {
  try {
    if (requests.length > 1) return { responses: UrlFetchApp.fetchAll(requests) };
    return { responses: requests.map(({ url, ...parameters }) => UrlFetchApp.fetch(url, parameters)) };
  } catch (error) {
    return { exception: String((error as Error | undefined)?.message ?? error) };
  }
}
