import { useEffect, useState } from "preact/hooks";
import { get } from "./client";
import type { Schemas } from "./types";

interface Listings {
  "/v1/models": Schemas["ModelListing"];
  "/v1/limits": Schemas["ServiceLimits"];
}

/** What the service says of itself. It is nothing until it comes, or if it does not: each screen can do without. */
export function useListing<Path extends keyof Listings>(path: Path): Listings[Path] | undefined {
  const [listing, setListing] = useState<Listings[Path]>();
  useEffect(() => {
    get(path)
      .then((reply) => reply.json())
      .then(setListing, () => setListing(undefined));
  }, [path]);
  return listing;
}
