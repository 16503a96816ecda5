// A token is a format version, the campaign's id, a random code, and an entry's number in base 36.
const TOKEN = /^1([\w-]{43})([0-9a-z]{12})([0-9a-z]{1,6})$/;

export function tokenOf(campaignId: string, code: string, entry: number): string {
  return `1${Buffer.from(campaignId, "hex").toString("base64url")}${code}${entry.toString(36)}`;
}

export function readToken(token: string): { campaignId: string; code: string; entry: number } | undefined {
  const [, id, code, entry] = TOKEN.exec(token) ?? [];
  if (!id || !code || !entry) return undefined;
  return { campaignId: Buffer.from(id, "base64url").toString("hex"), code, entry: Number.parseInt(entry, 36) };
}
