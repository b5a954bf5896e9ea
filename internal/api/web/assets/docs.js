// @ts-check

/** @type {{SwaggerUIBundle: (settings: object) => void}} */ (/** @type {unknown} */ (window)).SwaggerUIBundle({
  url: "/openapi.yaml",
  dom_id: "#explorer",
  deepLinking: true,
  tryItOutEnabled: true,
  displayRequestDuration: true,
  defaultModelsExpandDepth: 0,
  validatorUrl: null, // The default would send the contract's address to another site.
});
