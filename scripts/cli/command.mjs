import { parseArgs } from 'node:util';

/** A failure that the user can put right, so it is shown without a stack. */
export class UserError extends Error {}

export function parseCommandLine(usage, config) {
  try {
    return parseArgs(config);
  } catch (error) {
    throw new UserError(`${error.message}\nUsage: ${usage}`);
  }
}

export async function runCommand(main) {
  try {
    await main();
  } catch (error) {
    console.error(error instanceof UserError ? error.message : error);
    process.exitCode = 1;
  }
}
