// Starts Swagger UI, which a classic script has already defined.

const dark = matchMedia("(prefers-color-scheme: dark)");
const follow = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", follow);
follow();

// Swagger UI would show a PNG from a blob: address, which the site's policy forbids.
async function pictureAsData(response) {
  if (response.headers["content-type"] === "image/png") {
    const bytes = new Uint8Array(await response.data.arrayBuffer());
    const letters = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
    response.data = response.text = `data:image/png;base64,${btoa(letters)}`;
  }
  return response;
}

const showsPictures = () => ({
  wrapComponents: {
    responseBody: (Original, { React }) => (props) =>
      props.contentType === "image/png"
        ? React.createElement("img", { src: props.content, alt: "The map" })
        : React.createElement(Original, props),
  },
});

// What its markup lacks for a keyboard or a screen reader.
const AMENDS = [
  [".close-modal", "aria-label", "Close"],
  [".body-param__text", "aria-label", "Request body"],
  [".examples-select-element", "aria-label", "Example"],
  ["pre.microlight", "tabindex", "0"],
  ["main", "role", "group"],
  [".opblock-tag", "aria-level", "2"],
];

const domNode = document.getElementById("routes");
new MutationObserver(() => {
  for (const [selector, name, value] of AMENDS) {
    for (const element of domNode.querySelectorAll(selector)) element.setAttribute(name, value);
  }
}).observe(domNode, { childList: true, subtree: true });

window.SwaggerUIBundle({
  domNode,
  url: domNode.dataset.schema,
  plugins: [showsPictures],
  responseInterceptor: pictureAsData,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: -1,
  syntaxHighlight: false, // colouring a whole view would freeze a phone
  validatorUrl: null, // its default is another site
});
