import * as v from "valibot";
import { type BlobStore, missingBlob } from "../../files/image/image.ts";
import { codeOf, GateError } from "../../model/errors.ts";
import { parseJson } from "../../model/json.ts";
import { isHeaderWord, isLoopback } from "../environment.ts";
import type { Http, HttpRequest, HttpResponse } from "../http/types.ts";
import { DOCKER_HUB, type ImageReference } from "./reference.ts";

const MANIFEST_TYPES = [
  "application/vnd.oci.image.index.v1+json",
  "application/vnd.oci.image.manifest.v1+json",
  "application/vnd.docker.distribution.manifest.list.v2+json",
  "application/vnd.docker.distribution.manifest.v2+json",
].join(", ");
const Token = v.optional(v.pipe(v.string(), v.check(isHeaderWord)));
const TokenReply = v.object({ token: Token, access_token: Token });

/**
 * One repository of a registry, by the OCI distribution protocol. A store's path is a tag, or `blobs/ALGORITHM/HEX` as
 * in a layout. `login` is asked only when the registry wants to know who we are.
 */
export function repositoryClient(
  { registry, repository }: ImageReference,
  http: Http,
  login: () => Promise<string | undefined>,
): { readonly manifests: BlobStore; readonly blobs: BlobStore } {
  const host = registry === DOCKER_HUB ? "registry-1.docker.io" : registry;
  const isLocal = isLoopback(new URL(`https://${host}`).hostname);
  let origin = `${isLocal ? "http" : "https"}://${host}`;
  let hasAnswered = false;
  let authorization: Promise<string | undefined> | undefined;
  let stored: Promise<string | undefined> | undefined;

  async function authorize(challenge: string): Promise<string | undefined> {
    const basic = await (stored ??= login());
    if (!/^\s*bearer\s/i.test(challenge)) return basic;
    const field = (name: string): string | undefined => new RegExp(`[ ,]${name}="([^"]*)"`, "i").exec(challenge)?.[1];
    const realm = URL.parse(field("realm") ?? "");
    if (realm?.protocol !== "https:" && !(isLocal && realm?.protocol === "http:" && isLoopback(realm.hostname))) {
      throw new GateError("insecure-url", `${registry} asks us to sign in at an address that is not secure.`);
    }
    const service = field("service");
    if (service) realm.searchParams.set("service", service);
    realm.searchParams.set("scope", field("scope") ?? `repository:${repository}:pull`);
    const reply = await http.send({ url: realm.href, credentials: basic ? { authorization: basic } : {} });
    if (reply.status !== 200) throw await refusal(reply, "");
    const { success, output } = v.safeParse(TokenReply, parseJson(reply.body));
    const token = success ? output.token || output.access_token : undefined;
    if (!token) throw new GateError("registry-failed", `${realm.origin} gave no token for ${registry}.`);
    return `Bearer ${token}`;
  }

  async function refusal({ status }: HttpResponse, path: string): Promise<GateError> {
    if (status === 404 && path.startsWith("blobs/")) return missingBlob(path);
    if (status === 404) return new GateError("no-such-image", `${registry} has no such image. Check its name and tag.`);
    if (status !== 401 && status !== 403) {
      const advice = status === 429 ? ` Its rate limit may be higher after \`docker login ${registry}\`.` : "";
      return new GateError("registry-failed", `${registry} answered with status ${status}.${advice}`);
    }
    const cause = (await stored) ? "the stored login may not read it" : "it is private";
    const message = `${registry} refuses the image: there is none of that name, or ${cause}. Run \`docker login ${registry}\`.`;
    return new GateError("registry-refused", message);
  }

  const storeOf =
    (kind: "manifests" | "blobs"): BlobStore =>
    async (path, consume) => {
      const results: Awaited<ReturnType<typeof consume>>[] = [];
      const get = async (): Promise<HttpResponse> => {
        const header = await authorization;
        const request: HttpRequest = {
          url: `${origin}/v2/${repository}/${kind}/${path.replace(/^blobs\/(\w+)\//, "$1:")}`,
          headers: { accept: kind === "manifests" ? MANIFEST_TYPES : "*/*", "accept-encoding": "identity" },
          credentials: header ? { authorization: header } : {},
        };
        return http.stream(request, async (chunks, size) => {
          results[0] = await consume(chunks as AsyncIterable<Buffer>, size);
        });
      };
      const used = authorization;
      // A registry on this machine most often speaks plain http, and may speak https.
      const mayUpgrade = isLocal && !hasAnswered;
      let reply = await get().catch((error: unknown) => {
        if (!mayUpgrade || codeOf(error) !== "network-error" || /ECONNREFUSED/.test(String(error))) throw error;
      });
      if (!reply || (mayUpgrade && reply.status === 400)) {
        origin = `https://${host}`;
        reply = await get();
      }
      hasAnswered = true;
      // A host that we were redirected to must not choose where the login goes.
      if (reply.status === 401 && !reply.isFromElsewhere) {
        // A token may expire between two layers. Those that find so together share one new token.
        if (authorization === used) authorization = authorize(reply.headers["www-authenticate"] ?? "");
        if (await authorization) reply = await get();
      }
      if (reply.status !== 200) throw await refusal(reply, path);
      return results[0] as Awaited<ReturnType<typeof consume>>;
    };
  return { manifests: storeOf("manifests"), blobs: storeOf("blobs") };
}
