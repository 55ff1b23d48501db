"""Small made-up TREC files with the real ones' quirks. They need verify_sources=false."""

import io
import random
import tarfile
from dataclasses import dataclass, field
from pathlib import Path
from string import ascii_uppercase, digits

ARCHIVE = "edrmv2txt-v2.tar.bz2"
CANARY = "zqprivatezq"  # in every body, and so in any output that leaks mail
NOTICE = (
    "***********\r\nEDRM Enron Email Data Set has been produced in EML, PST and NSF format by ZL "
    "Technologies, Inc. This Data Set is licensed under a Creative Commons licence.\r\n"
    "***********\r\n"
)
FOLDERS = [
    "edrm-enron-v2_ames-a_xml.zip/text_000",
    "edrm-enron-v2_bell-b_xml_1of2.zip/text_001",
    "edrm-enron-v2_a-custodian-with-a-long-name_xml_3of8.zip/text_012",  # paths over 100 bytes
]
TOPICS = (301, 302, 303, 304)


@dataclass
class Trec:
    files: dict[str, bytes] = field(default_factory=dict)  # id -> content
    # level -> topic -> id -> (first pass, final)
    labels: dict[str, dict[int, dict[str, tuple[int, int]]]] = field(default_factory=dict)
    quirks: dict[str, str] = field(default_factory=dict)  # name -> id, judged for every topic

    def assessable(self, topic, level="document"):
        pairs = self.labels[level][topic]
        return {item: pairs[item] for item in sorted(pairs) if min(pairs[item]) >= 0}

    def write(self, folder: Path, without=(), tar_format=tarfile.GNU_FORMAT) -> Path:
        """Write the five raw files, leaving the ids in `without` out of the archive."""
        folder.mkdir(parents=True, exist_ok=True)
        with tarfile.open(folder / ARCHIVE, "w:bz2", format=tar_format) as archive:
            for name in FOLDERS:
                directory = tarfile.TarInfo(name)
                directory.type = tarfile.DIRTYPE
                archive.addfile(directory)
            for place, (item, content) in enumerate(self.files.items()):
                if item not in without:
                    member = tarfile.TarInfo(f"{FOLDERS[place % 3]}/{item}.txt")
                    member.size = len(content)
                    archive.addfile(member, io.BytesIO(content))
        for level, short in (("document", "doc"), ("message", "msg")):
            # The two files differ in their line ends and in their order.
            for side, stage, end, order in ((0, "pre", "\n", 1), (1, "post", "\r\n", -1)):
                lines = [
                    f"{topic}\t0\t{item}\t{pair[side]}\t0.0625{end}"
                    for topic, pairs in self.labels[level].items()
                    for item, pair in pairs.items()
                ]
                path = folder / f"qrel_leg_int_2010_{short}_{stage}.txt"
                path.write_bytes("".join(lines[::order]).encode())
        return folder


def message(item, body, attachments=0):
    header = (
        f"Date: Mon, 14 May 2001 16:39:00 -0700 (PDT)\r\nFrom: desk\r\nSubject: note\r\n"
        f"X-SDOC: {item.split('.')[1]}\r\nX-ZLID: zl-edrm-enron-v2-{item.split('.')[1]}.eml\r\n"
    )
    listed = "Attachment: sheet.xls type=application/msexcel\r\n" * attachments
    return f"{header}\r\n{body}\r\n\r\n{NOTICE}{listed}".encode()


def generate(messages=200, seed=0) -> Trec:
    """Each topic has words of its own, so a learner can learn it. The first pass errs on 10%."""
    rng, trec = random.Random(seed), Trec()
    trec.labels = {level: {topic: {} for topic in TOPICS} for level in ("document", "message")}

    def text(about):
        words = [f"word{rng.randrange(300)}" for _ in range(20)]
        words += [f"topic{topic}term{rng.randrange(8)}" for topic in about for _ in range(5)]
        return " ".join([CANARY, *words])

    def add(number, body, attachments, labels):
        item = f"3.{number}.{''.join(rng.choices(ascii_uppercase + digits, k=33))}"
        parts = {item: message(item, body, len(attachments))}
        parts |= {f"{item}.{suffix}": content for suffix, content in attachments.items()}
        trec.files |= parts
        for topic, pair in labels.items():
            trec.labels["message"][topic][item] = pair
            trec.labels["document"][topic] |= dict.fromkeys(parts, pair)
        return item

    for number in range(messages):
        about = [topic for topic in TOPICS if rng.random() < 0.25]
        labels = {
            topic: (int((topic in about) != (rng.random() < 0.1)), int(topic in about))
            for topic in TOPICS
            if number % 10 and rng.random() < 0.8  # every tenth is judged for no topic
        }
        attachments = {1: text(about).encode()} if number % 4 == 0 else {}
        add(1000 + number, text(about), attachments, labels)

    copied = text([]).encode()
    odd = {
        "original": copied,
        "duplicate": copied,
        "no bytes": b"",
        "few bytes": b" \r\n-",
        "debris": b"before\x00\x00\xff\xfe\x01after",
        "utf-8": "café naïve\n".encode(),
        "huge": b"cell\t12.5\r\n" * 120_000 + b"lastcell",
    }
    suffixes = [1, 2, 3, 4, 5, 6, 74]
    everywhere = dict.fromkeys(TOPICS, (0, 0))
    parent = add(1, text([]), dict(zip(suffixes, odd.values(), strict=True)), everywhere)
    trec.quirks = {name: f"{parent}.{n}" for name, n in zip(odd, suffixes, strict=True)}
    trec.quirks["parent"] = parent
    trec.quirks["empty body"] = add(2, "", {}, everywhere)
    for number, pair in enumerate([(-1, -1), (-2, -2), (-1, 1), (0, -2)], 3):
        add(number, text([]), {}, dict.fromkeys(TOPICS, pair))
    return trec
