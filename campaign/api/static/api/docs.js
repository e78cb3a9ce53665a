// Starts Swagger UI, which a classic script has already defined.

const dark = matchMedia("(prefers-color-scheme: dark)");
const follow = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", follow);
follow();

const domNode = document.getElementById("routes");
window.SwaggerUIBundle({
  domNode,
  url: domNode.dataset.schema,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: -1,
  validatorUrl: null, // its default is another site
});
