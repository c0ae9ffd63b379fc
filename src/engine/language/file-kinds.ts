/** What a file holds, by its name. Windows lets people write an extension in capitals. */

export function isReplicodeFile(file: string): boolean {
  return /\.replicode$/i.test(file);
}

export function isWorldFile(file: string): boolean {
  return /\.world$/i.test(file);
}

export function isSourceFile(file: string): boolean {
  return isReplicodeFile(file) || isWorldFile(file);
}
