export type Variables = Readonly<Record<string, string | undefined>>;
/** Where the services are. Only the environment decides this, never the scanned repository. URLs have no final `/`. */
export interface Environment {
    readonly token: string | undefined;
    readonly apiUrl: string;
    /** The API's URL was set, as for a self-hosted service that may need no token. */
    readonly customApi: boolean;
    readonly osvUrl: string;
    /** A mirror that replaces each public feed's own URL. */
    readonly feedsUrl: string | undefined;
    readonly cacheFolder: string;
}
export declare function readEnvironment(variables: Variables): Environment;
export declare function isLoopback(hostname: string): boolean;
export declare function isSafeForSecrets(url: string): boolean;
export declare function isWebAddress(url: string): boolean;
/** Whether a header can carry a token: it has no space, and nothing but printable ASCII. */
export declare function isHeaderWord(token: string): boolean;
