import "./explorer.css";

declare const SwaggerUIBundle: (settings: object) => void;

interface Outgoing {
  url: string;
  body?: unknown;
}

function mended(request: Outgoing): Outgoing {
  // The contract's server is the host's root, which a proxy may have moved.
  const { pathname, search } = new URL(request.url, document.baseURI);
  if (pathname.startsWith("/v1/")) request.url = new URL(`.${pathname}${search}`, document.baseURI).href;
  // The form sends a text, such as "string", for each file that was not chosen.
  if (request.body instanceof FormData) {
    const parts = [...request.body].filter(([name, value]) => value instanceof File || (name === "request" && value !== ""));
    const body = new FormData();
    for (const [name, value] of parts) body.append(name, value);
    request.body = body;
  }
  return request;
}

SwaggerUIBundle({
  url: "openapi.yaml",
  dom_id: "#explorer",
  deepLinking: true,
  tryItOutEnabled: true,
  displayRequestDuration: true,
  defaultModelsExpandDepth: 0,
  validatorUrl: null, // The default would send the contract's address to another site.
  requestInterceptor: mended,
});
