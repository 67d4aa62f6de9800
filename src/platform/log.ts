export function warn(line: string): void {
  console.warn(line);
}

export function inform(line: string): void {
  console.log(line);
}
