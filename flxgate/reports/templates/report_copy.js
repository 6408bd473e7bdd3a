// The button beside lines of config that mend a finding.

async function copy(button) {
  const lines = button.previousElementSibling;
  try {
    await navigator.clipboard.writeText(`${lines.textContent}\n`);
    button.textContent = "Copied";
  } catch {
    // A page that a build server sends over plain HTTP is not given the clipboard.
    getSelection().selectAllChildren(lines);
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
}

for (const button of all(".paste button")) {
  button.hidden = false;
  button.addEventListener("click", () => copy(button));
  button.addEventListener("blur", () => (button.textContent = "Copy"));
}
