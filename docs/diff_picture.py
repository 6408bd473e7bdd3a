"""Makes images/diff.png from a change to the example project. Run it with the tests' Python. It needs Chromium."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

DOCS = Path(__file__).parent
GATE = "Content/Blueprints/BP_Gate.t3d"
# The example's dump has no positions. These are by the number that ends each node's name.
PLACES = [(0, 0), (190, 120), (20, 170), (140, 80), (310, 16), (500, 32), (670, 16), (500, 290), (1050, 16), (840, 150)]
COMMENT = "NodePosX=-24\nNodePosY=-64\nNodeWidth=1220\nNodeHeight=480\nCommentColor=(R=0.05,G=0.12,B=0.2,A=1.0)"
EDITS = {
    'DefaultValue="380.0"': 'DefaultValue="420.0"',
    "AA66D2C7DDF7441DAD6412116C9589F0": "0" * 31 + "1",
    "NodePosY=290": "NodePosY=160",
    "EnabledState=DevelopmentOnly": "",
    'KismetSystemLibrary\'",MemberName="PrintString"': 'GameplayStatics\'",MemberName="PlaySound2D"',
    '"InString",PinType.PinCategory="string"': '"Sound",PinType.PinCategory="object"',
    'DefaultValue="The gate is locked."': 'DefaultObject="/Game/Audio/S_Rattle.S_Rattle"',
}


def placed(match):
    number = int(match[1])
    position = "NodePosX={}\nNodePosY={}".format(*PLACES[number]) if number < len(PLACES) else COMMENT
    return f"{match[0]}\n{position}"


with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    project = shutil.copytree(DOCS.parent / "examples", Path(folder, "Crypt"))
    text = re.sub(r'Begin Object Name="\w+Node_\w+_(\d+)"', placed, (project / GATE).read_text())
    (project / GATE).write_text(text)
    for command in (["init", "-q"], ["add", "."]):
        subprocess.run(["git", *command], cwd=project, check=True)
    for old, new in EDITS.items():
        text = text.replace(old, new)
    (project / GATE).write_text(text)
    subprocess.run([sys.executable, "-m", "flxgate", "-C", project, "diff", "--html", "diff.html"], check=True)

    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1060, "height": 680}, color_scheme="dark")
    page.goto((project / "diff.html").as_uri())
    page.get_by_role("button", name="Fit all").click()
    page.screenshot(path=DOCS / "images/diff.png", clip=page.locator("article").bounding_box(), full_page=True)
