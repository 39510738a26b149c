import { unescape } from "node:querystring";
import { basicAuthorization } from "../../model/authorization.ts";

/** An address without its user and password, and the `Authorization` header that they stand for. */
export function splitUserInfo(address: string): { readonly url: string; readonly authorization: string | undefined } {
  const url = new URL(address);
  const { username, password } = url;
  url.username = url.password = "";
  const authorization = username || password ? basicAuthorization(unescape(username), unescape(password)) : undefined;
  return { url: url.href, authorization };
}
