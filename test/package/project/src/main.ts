import { type FetchError, fetchWithRetry } from 'gas-fetch-with-retry';

export function loadUser(): string {
  try {
    const key = PropertiesService.getScriptProperties().getProperty('KEY') ?? '';
    const options = { query: { key }, deadlineSeconds: 25 };
    return fetchWithRetry('https://api.example.com/users/1', options).json<{ name: string }>().name;
  } catch (error) {
    return (error as FetchError).kind;
  }
}
