// Filters the list of assets, and the page below it.

const assetFilter = byId("asset-filter");
const assetRows = all("#assets li").map((row) => {
  const asset = byId(row.querySelector("a").hash.slice(1));
  return { row, asset, text: plain(`${asset.dataset.path} ${row.textContent}`) };
});

function filterAssets() {
  const words = wordsIn(assetFilter.querySelector("input"));
  const menus = all("select", assetFilter).filter((menu) => menu.value);
  for (const { row, asset, text } of assetRows) {
    const isShown = words.every((word) => text.includes(word)) && menus.every((menu) => row.dataset[menu.id] === menu.value);
    show(row, isShown);
    show(asset, isShown);
  }
  const count = assetRows.filter(({ row }) => !row.hidden).length;
  const status = count < assetRows.length ? `${number(count)} of ${counted(assetRows.length, "assets")}` : "";
  assetFilter.querySelector("[role=status]").textContent = status;
  listSteps();
}

if (assetFilter) {
  assetFilter.hidden = false;
  assetFilter.addEventListener("input", filterAssets);
}
