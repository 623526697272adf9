import html
import os
import re
import subprocess
from pathlib import Path

import nbformat
import pytest
from mlpviz import Trainer
from nbclient import NotebookClient


def test_frames_are_the_programs(program):
    flags = "--problem moons --epochs 40 --frames 5 --size 640x400 --views plane,error --range x=-2..3 --theme dark"
    program("train", *flags.split(), "--out", "run")
    look = {"size": (640, 400), "views": ["plane", "error"], "range": {"x": (-2, 3)}, "theme": "dark"}
    trainer = Trainer("moons", epochs=40)
    animation = trainer.run().animate(frames=5, video="moons.gif", **look)
    assert animation.frames == [file.read_bytes() for file in sorted(Path("run/frames").iterdir())]
    assert trainer.draw(**look).png == animation.frames[-1]
    assert Path("moons.gif").read_bytes().startswith(b"GIF89a")


def test_pictures_are_saved(shop):
    picture = Trainer(shop, epochs=3).run().network.draw()
    for name, start in [("a.png", b"\x89PNG"), ("a.svg", b"<?xml"), ("a.pdf", b"%PDF")]:
        picture.save(Path(name))
        assert Path(name).read_bytes().startswith(start)
    assert Path("a.svg").read_text() == picture.svg


def test_a_run_can_be_shown_at_any_point():
    trainer = Trainer("xor", epochs=3)
    assert len(trainer.run(0).animate(size=(400, 300)).frames) >= 1
    assert "so far" in str(trainer.run(1))
    for _ in range(13):
        trainer.step()
    assert len(trainer.run().animate(frames=4, size=(400, 300)).frames) == 4


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda trainer: trainer.draw(views="filters"), "the view 'filters' needs"),
        (lambda trainer: trainer.draw(frames=3), "--frames is not among the settings of a picture"),
        (lambda trainer: trainer.draw(layer=2, views="hidden"), "layer"),
        (lambda trainer: trainer.network.draw(views="plane"), "without any data"),
        (lambda trainer: trainer.run().animate(frames=5000), "limit"),
        (lambda trainer: trainer.run().animate(fps=10), "--fps has no effect without --video"),
    ],
)
def test_what_cannot_be_drawn_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call(Trainer("xor"))


def test_users_text_stays_text(shop):
    name = '"></iframe><script>alert(1)</script>'
    page = Trainer(shop.rename(columns={"kind": name}), epochs=2).run()._repr_html_()
    assert "<script" not in page
    assert "<script>alert" not in html.unescape(re.search('srcdoc="([^"]*)"', page)[1])


def test_an_animation_plays_to_its_end():
    run = Trainer("xor").run()
    player = html.unescape(re.search('srcdoc="([^"]*)"', run.animate(frames=4, size=(400, 300)).html)[1])
    Path("player.html").write_text(player)
    flags = "--headless --disable-background-networking --user-data-dir=profile --virtual-time-budget=60000 --dump-dom"
    flags += " --no-sandbox" if os.geteuid() == 0 else ""
    page = subprocess.run(
        ["chromium", *flags.split(), "player.html"], capture_output=True, text=True, check=True
    ).stdout
    assert f'<span id="figures">epoch {run.epochs:,} ' in page


def test_the_example_notebook_plays_xor(root):
    notebook = nbformat.read(root / "examples/xor.ipynb", as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert sum(len(cell.source.splitlines()) for cell in cells) <= 10
    NotebookClient(notebook).execute()
    picture, animation, network, answers, table = (cell.outputs[-1].data for cell in cells)
    assert "image/png" in picture and "image/png" in network
    assert animation["text/html"].count("data:image/png") == 61
    assert "converged" in animation["text/plain"]
    assert answers["text/plain"] == "array([0, 1, 1, 0])"
    assert "<table" in table["text/html"]
