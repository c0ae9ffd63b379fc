/** Reads numbers as a user types them. Text that is no number stays text, for the setting's rule to judge. */

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

export function numberIfAny(text: string): number | string {
  return DECIMAL.test(text) ? Number(text) : text;
}

/** `level:1%, angle:0.5` */
export function parseAmounts(text: string): Record<string, number | string> {
  const pairs = text.split(',').filter((pair) => pair.trim() !== '');
  return Object.fromEntries(pairs.map(namedAmount));
}

function namedAmount(text: string): [string, number | string] {
  const [name = '', ...amount] = text.split(':');
  return [name.trim(), numberIfAny(amount.join(':').trim())];
}
