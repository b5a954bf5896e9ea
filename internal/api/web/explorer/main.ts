import "./explorer.css";

declare const SwaggerUIBundle: (settings: object) => void;

SwaggerUIBundle({
  url: "openapi.yaml",
  dom_id: "#explorer",
  deepLinking: true,
  tryItOutEnabled: true,
  displayRequestDuration: true,
  defaultModelsExpandDepth: 0,
  validatorUrl: null, // The default would send the contract's address to another site.
  // The contract's server is the host's root, which a proxy may have moved.
  requestInterceptor: (request: { url: string }) => {
    const { pathname, search } = new URL(request.url, document.baseURI);
    return pathname.startsWith("/v1/") ? Object.assign(request, { url: new URL(`.${pathname}${search}`, document.baseURI).href }) : request;
  },
});
