import { MIB } from "../../../model/limits.ts";

const BEFORE_VERSION = String.raw`jQuery [\w -]{0,20}|(?:AngularJS|Bootstrap|handlebars|Vue\.js) v|(?:DOMPurify|lodash|Lo-Dash|Underscore\.js|! version :|TinyMCE version|Version:) |",version:"|(?:pdfjsVersion = |apiVersion: ?)["']`;

/**
 * Each library's banner holds a version after one of those, or lodash's address. Of a file in UTF-16, any version will do.
 * Looking back from each dot is several times faster than looking for the names.
 */
export const BANNER_SIGN: RegExp = new RegExp(
  String.raw`\.(?:\d(?<=(?:${BEFORE_VERSION})\d{1,4}\.\d)|com(?<=odash\.com)|\0\d)`,
);

const JOINED_NAME = /\b(?:min|vendors?|bundle|libs?|all|lodash|ckeditor|pdf)\b[^/]*$/i;

/** A file may be several libraries joined, or have its version far down. Of any other, the start is enough. */
export function searchedBytes(path: string, size: number): number {
  return size >= 64 * 1024 || JOINED_NAME.test(path) ? 16 * MIB : 2048;
}
