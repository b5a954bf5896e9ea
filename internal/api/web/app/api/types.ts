import type { components, paths } from "../../generated/reachmix";

export type Schemas = components["schemas"];

type Json<T> = T extends { content: { "application/json": infer Body } } ? Body : never;

/** The routes that compute something. */
export type Route = { [P in keyof paths]: paths[P] extends { post: object } ? P : never }[keyof paths];

/** A request's tables may come as files, so no field is required of its JSON. */
export type RequestOf<R extends Route> = Partial<Json<NonNullable<paths[R]["post"]["requestBody"]>>>;
export type ReplyOf<R extends Route> = Json<paths[R]["post"]["responses"][200]>;

/** A file's bytes as they were when chosen, so that a later change on disk cannot fail a request. */
export interface Upload {
  /** Equal for equal bytes. */
  id: string;
  name: string;
  blob: Blob;
  /** The bytes to download, if those that are sent would not be safe in a spreadsheet. */
  saved?: Blob;
}

export type Part = [name: string, upload: Upload];

/** One call of the API. */
export interface Job<R extends Route = Route> {
  route: R;
  request: RequestOf<R>;
  parts: Part[];
}
