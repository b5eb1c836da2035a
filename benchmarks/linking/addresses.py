"""Addresses whose district shares its name with another, beside cpca."""

import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import rulener
from benchmarks.linking.namesakes import table

STREETS = ["人民路12号", "中山路88号3楼", "建设大街5号", "", "解放路与文化路交叉口"]
OPENINGS = ["", "地址：", "他住在", "公司位于"]


def addresses(folder: Path) -> Iterator[tuple[str, str, str, str]]:
    """The kind of address, its text, its district and that district's code."""
    rng, rows = random.Random(0), table(folder / "mainland.tsv")
    by_code = {row["code"]: row for row in rows if row["level"] != "township"}
    counties = [row for row in rows if row["level"] == "county"]
    bearers = Counter(row["name"] for row in counties)
    for county in counties:
        if bearers[name := county["name"]] == 1 or name == "市辖区":
            continue
        city = by_code[county["parent"]]
        province = by_code[city["parent"]]["name"]
        town = province if city["name"] in ("市辖区", "县") else city["name"]
        township = rng.choice([row["name"] for row in rows if row["parent"] == county["code"]])
        for kind, text in {
            "city": town + name,
            "province and city": "".join(dict.fromkeys([province, town])) + name + township,
            "city without 市": town.removesuffix("市") + name,
        }.items():
            yield kind, rng.choice(OPENINGS) + text + rng.choice(STREETS), name, county["code"]
    # The postal list also has islands, which are no divisions.
    districts = [r for r in table(folder / "taiwan-traditional.tsv") if r["name"][-1] in "區鄉鎮市"]
    bearers.update(row["name"] for row in districts)
    for row in districts:
        if bearers[row["name"]] > 1:
            for county in dict.fromkeys([row["parent"], row["parent"].replace("臺", "台")]):
                yield "Taiwan", f"{county}{row['name']}中山路100號", row["name"], row["postcode"]


def score(corpora: Path) -> list[list[object]]:
    import cpca

    cases = list(addresses(corpora / "chinese" / "admin-divisions"))
    texts = [text for _, text, _, _ in cases]
    results = zip(rulener.load("chinese").pipe(texts), cpca.transform(texts)["adcode"], strict=True)
    total, ours, theirs = Counter(), Counter(), Counter()
    for (kind, _, name, code), (document, peer) in zip(cases, results, strict=True):
        ids = [entity.id or "" for entity in document.entities if entity.text.endswith(name)]
        total[kind] += 1
        ours[kind] += code in [id.split("-")[1] for id in ids if "-" in id]
        theirs[kind] += peer == code
    return [[kind, total[kind], ours[kind], theirs[kind]] for kind in total]
