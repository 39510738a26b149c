import * as v from "valibot";
import { isGitHash } from "../../model/text.ts";

/** Hashes go into request paths and to git, so nothing else may pass for one. */
export const ObjectId = v.pipe(v.string(), v.check(isGitHash, "Expected a git hash"));

export const Revision = v.object({ sha: ObjectId });

export const CommitReply = v.object({ parents: v.array(Revision) });

export const RefReply = v.object({ object: Revision });

export const Bytes = v.pipe(
  v.instance(ArrayBuffer),
  v.transform((buffer) => new Uint8Array(buffer)),
);

export const ComparisonReply = v.object({ merge_base_commit: Revision });

export const TreeReply = v.object({
  truncated: v.boolean(),
  tree: v.array(v.object({ path: v.string(), mode: v.string(), sha: ObjectId, size: v.nullish(v.number()) })),
});
export type Tree = v.InferOutput<typeof TreeReply>;

export const PullReply = v.object({ head: Revision });

export const UserReply = v.object({ login: v.string() });

export const ViewerReply = v.object({ viewer: UserReply });

export const CommentReply = v.object({
  id: v.number(),
  body: v.nullish(v.string(), ""),
  /** Null for a deleted account. */
  user: v.nullish(UserReply),
});
export type Comment = v.InferOutput<typeof CommentReply>;

export const IssueReply = v.object({
  ...v.omit(CommentReply, ["id"]).entries,
  number: v.number(),
  title: v.string(),
  state: v.string(),
  /** GitHub lists pull requests among the issues. */
  pull_request: v.optional(v.unknown()),
});
export type Issue = v.InferOutput<typeof IssueReply>;

export const UploadReply = v.object({ id: v.string() });

export const ProcessingReply = v.object({
  processing_status: v.string(),
  errors: v.nullish(v.array(v.string()), []),
});
export type Processing = v.InferOutput<typeof ProcessingReply>;
