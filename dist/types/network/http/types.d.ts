export interface HttpRequest {
    /** A user and password in it are sent as `credentials` are, unless those hold an `authorization`. */
    readonly url: string;
    /** Default: POST with `json`, else GET. */
    readonly method?: "GET" | "POST" | "PATCH";
    readonly headers?: Readonly<Record<string, string>>;
    /** Headers that hold a secret. They are dropped when a redirect leaves the origin, and struck from error text. */
    readonly credentials?: Readonly<Record<string, string>>;
    readonly json?: unknown;
    /** Default: 4. With 1, a request that must not be repeated is sent once. */
    readonly attempts?: number;
    /** A 429 is returned at once, for a caller that knows how long its service wants it to wait. */
    readonly returnsRateLimit?: boolean;
    /** Default: 64 MiB for `send`, and no limit for `download`. */
    readonly maxBytes?: number;
}
export interface HttpResponse {
    readonly status: number;
    /** Names are in lower case. */
    readonly headers: Readonly<Record<string, string | undefined>>;
    /** Decompressed. Empty when `download` wrote it to a file. */
    readonly body: Uint8Array;
    /** A redirect led to another origin, which gave this reply. */
    readonly isFromElsewhere?: boolean;
}
export type BodyConsumer = (chunks: AsyncIterable<Uint8Array>, size: number | undefined) => Promise<void>;
export type DownloadProgress = (received: number, total: number | undefined) => void;
/**
 * Follows redirects, retries what may pass, and returns the last reply whatever its status. Where there is no reply,
 * it throws a `GateError`: `network-error`, `timeout` or `reply-too-large`.
 */
export interface Http {
    send(request: HttpRequest): Promise<HttpResponse>;
    /** Streams a 200 reply into `file`. */
    download(request: HttpRequest, file: string, onProgress?: DownloadProgress): Promise<HttpResponse>;
    /** Hands a 200 reply to `consume`, which is called anew when the request is repeated. */
    stream(request: HttpRequest, consume: BodyConsumer): Promise<HttpResponse>;
}
