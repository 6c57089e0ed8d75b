import pytest

from skywave._records.song import UNKNOWN_ARTIST, Song


def song(title="Night Bus", artist="Ned Pike", **more):
    return Song(id="id", title=title, artist=artist, seconds=180, **more)


@pytest.mark.parametrize(
    "title",
    [
        "Night Bus - 2011 Remaster",
        "Night Bus - Remastered 2009",
        "Night Bus (2004 Digital Remaster)",
        "Night Bus - Mono / Remastered",
        "Night Bus - Single Version - 1997 Remaster",
        "Night Bus (Official Video) [aB3dE5fG7hI]",
        "Night Bus [aB3 E5-G7hI]",
        "Night Bus-aB3dE5fG7hI",
        "Night Bus | Official Music Video",
        "Night Bus (Official 4K Video) HD",
        "Night Bus Lyrics",
        "Night Bus (feat. Ada Vale) [Explicit]",
        "Night Bus ft. Ada Vale",
        "Night Bus (with Ada Vale)",
        "Night Bus - Live at the Corn Exchange, 1974",
        "Night Bus (Live in Ambleton)",
        "Night Bus (Live)",
        "Night Bus (Evening Session, 1970)",
        "Night Bus (Mono Single Master)",
        "Night Bus (Ada Vale Remix)",
        'Night Bus (12" Mix)',
        'Night Bus - From "The Last Stop"',
        "Night Bus (Take 2) (Bonus Track)",
        "Night Bus (1969)",
        "Night Bus (320kbps) (1)",
        "Night Bus - Copy",
        "Night Bus (www.example.com).mp3",
        "Night Bus【MV】",
        "03 Night Bus",
        "3. Night Bus",
        "12 - Night Bus",
        "1-03 Night Bus",
        "Track 3 - Night Bus",
        'Ned Pike - "Night Bus" (Audio)',
    ],
)
def test_what_shops_and_rippers_add_is_not_said(title):
    assert (song(title).said_title, song(title).label) == ("Night Bus", "Ned Pike - Night Bus")


@pytest.mark.parametrize(
    "title",
    [
        "(Don't Miss) The Night Bus",
        "Night Bus (Take Me Home)",
        "Night Bus (Live and Learn)",
        "Night Bus (With You)",
        "Night Bus (From Here to There)",
        "Night Bus (Part 2)",
        "Night Bus [Part II]",
        "Suite for Buses - II. Andante",
        "Live",
        "[Untitled]",
        "The Video",
        "Self-Examination",
        "99 Kites",
        "9 - 5",
        "007 Steps",
        "2.5 Miles",
        "1-2-3 Go",
        "1974",
    ],
)
def test_a_title_is_otherwise_said_whole(title):
    assert song(title).said_title == title


@pytest.mark.parametrize(
    ("artist", "said", "lead"),
    [
        ("Ada Vale feat. Ned Pike", "Ada Vale featuring Ned Pike", "ada vale"),
        ("ADA VALE (Ft. Ned Pike)", "ADA VALE featuring Ned Pike", "ada vale"),
        ("Ada Vale & Ned Pike", "Ada Vale & Ned Pike", "ada vale"),
        ("Ada Vale and Her Orchestra", "Ada Vale and Her Orchestra", "ada vale"),
        ("Ada Vale; Ned Pike;Ivy Cole", "Ada Vale, Ned Pike and Ivy Cole", "ada vale"),
        ("Ada Vale/Ned Pike", "Ada Vale and Ned Pike", "ada vale"),
        ("Adaline/Nedward", "Adaline and Nedward", "adaline"),
        ("Ada Vale,Ned Pike", "Ada Vale,Ned Pike", "ada vale"),
        ("Ada Vale x Ned Pike", "Ada Vale and Ned Pike", "ada vale"),
        ("Ada Vale vs. Ned Pike", "Ada Vale versus Ned Pike", "ada vale"),
        ("Ada Vale - Topic", "Ada Vale", "ada vale"),
        ("Marmalades, The", "The Marmalades", "marmalades"),
        ("On/Off", "On/Off", "on off"),
        ("No Mean Feat", "No Mean Feat", "no mean feat"),
        ("Ольга Ветрова", "Olga Vetrova", "ольга ветрова"),
        ("山田花子", "", "山田花子"),
        ("Various Artists", "", ""),
        (UNKNOWN_ARTIST, "", ""),
    ],
)
def test_artists_as_they_are_said_and_as_they_are_kept_apart(artist, said, lead):
    assert (song(artist=artist).said_artist, song(artist=artist).lead_artist) == (said, lead)


def test_a_remasters_year_is_not_said_and_the_owners_title_is():
    years = [song("Night Bus - 2011 Remaster", year=year).said_year for year in (2011, 1969, None)]
    assert years == [None, 1969, None]
    assert song("Night Bus (Live)", exact_title=True).said_title == "Night Bus (Live)"
    assert song("静かな川 (Live)").said_title == ""
