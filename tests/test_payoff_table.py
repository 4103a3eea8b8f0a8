from fractions import Fraction

import pytest

import pokerlib as pk
from pokerlib.sessions import payoff_table

ROULETTE = pk.Dist({35: 1, -1: 37})


@pytest.mark.parametrize(
    "text",
    [
        "1000: 1\n-1.5: 3",
        "\ufeffPayoff\tChance\r\n+$1,000\t25%\r\n\r\n−$1.50\t75 %\r\n",
        "{1000: 1/4, -3/2: 3/4}",
        "1e3 = 0.25; –1.5 = .75  # a comment",
        '"payoff","ways"\n"1,000","1"\n-1.5,2\n-1.5, 1',
        "payoff;ways\r1000;1\r-1.5;3",
        "  1000\u00a0\u00a01 \n -1.5   3",
        "| Pays | Ways |\n|---|---|\n| 1000 | 1 |\n| -1.5 | 3 |",
    ],
)
def test_a_payoff_table_as_people_type_it(text):
    assert payoff_table(text) == pk.Dist({1000: 1, -1.5: 3})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no payoffs"),
        ("Hand,Pays,Ways", "no payoffs"),
        ("1: 1\nlose: 1", "lose"),
        ("lose: 1\n1: 1", "lose"),
        ("1,5,0,25", "ambiguous"),
        ("#N/A,0.001\n1,0.999", "#N/A"),
        ("1: 1/0", "1/0"),
        ("1e999999999: 1", "1e999999999"),
        ("1: 1: 1", "1: 1: 1"),
        ("1: -1\n2: 5", "negative"),
        ("1: 0.4\n-1: 0.5", "add up to 0.9"),
        ("1: 0.498\n-1: 0.5", "add up to 0.998"),
        ("1: 100%\n-1: 100%", "add up to 2"),
    ],
)
def test_a_bad_payoff_table_is_quoted(text, words):
    with pytest.raises(ValueError, match=words):
        payoff_table(text)


@pytest.mark.parametrize(
    "text",
    [
        "Result\tPays (to 1)\tWays\nWin\t35\t1\nLose\t-1\t37\nTotal\t\t38",
        "Roulette, 2024 rules\t\t\nBet\t5\t\n\t\t\n\tPays\tWays\n\t35\t1\n\t\t\n\t-1\t37\n\t\t38\n",
        "Table 3\n\nWin;35 to 1;1\nLose;($1.00);37\n;;\nSource: page 12",
        "Hand\tPays\tCombinations\tProbability\tReturn\nWin\t35\t1\t0.0263\t0.92\nLose\t-1\t37\t0.9737\t-0.97\n"
        "Total\t\t38\t1\t-0.05\nHouse edge\t5.26%",
        "Probability;Ways;Net\n3%;1;35,00 €\n97%;37;-1,00 €",
        "Win\t35\t1\t2.6%\nLose\t-1\t37\t97.4%",
        "Ways\tPayoff\n1\t35\n37\t-1",
        "Hits\tPrize\t# of ways\n1\t35\t1\n0\t-1\t37",
        'Bet,"Pays\n(to 1)",Ways\n"Hit, straight up",35:1,1\nMiss,1.00-,37\nTotal,34,38',
        "Total of 7 | 36 for 1 | 1 in 38\nAll others | -1 | 37 in 38",
        "Hand Pays Ways\nStraight up 35 to 1 1\nAnything else -1 37",
        "3 of a kind    35    1\nNothing        -1   37\nTotal               38",
        "Ergebnis;Gewinn (zu 1);Anzahl\nTreffer;EUR 35;1\nNiete;EUR -1;37\nSumme;;38",
        "35 to 1: 1/38  # a win\n(1): 37/38",
        "| Hand | Pays | Ways |\n|:--|--:|--:|\n| Win | 35 | 1 |\n| Lose | -1 | 37 |\n| **Total** | | **38** |",
        "Hand\tPays\tWays\nWin\t35\t1\nLose\t-1\t37\nExpected value\t-0.0526\t",
        "Ways  Pays\nWin   1  35\nLose  37  -1",
        "Bet # 1\t35\t1\nBet # 2\t-1\t37",
        '"Big" win\t35\t1\nLoss\t-1\t37',
    ],
)
def test_a_payoff_table_as_spreadsheets_hold_it(text):
    assert payoff_table(text) == ROULETTE


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("1\t0,25\n($1.00)\t0,75", {1: 1, -1: 3}),
        ("1,5: 1", {1.5: 1}),
        ("1,5 0,125\n-1 0,875", {1.5: 1, -1: 7}),
        ("1.000,50;12,500%\n-1;87,500%", {1000.5: 1, -1: 7}),
        ("Win;1.000.000;1\nWin;2.000;1\nLose;-1;1 000", {10**6: 1, 2000: 1, -1: 1000}),
        ("Win\t¥1,500\t1\nPush\t $ -   \t2\nLose\t-1.125\t1'000", {1500: 1, 0: 2, -1.125: 1000}),
        ("Blackjack\t3 to 2\t1\nLose\t-1\t2", {1.5: 1, -1: 2}),
        ("Payoff\tProbability (%)\n1\t12.5\n-1\t87.5", {1: 1, -1: 7}),
        ("Prize\tOdds (1 in)\n3\t5\n-1\t1.25", {3: 1, -1: 4}),
        ("1,500\t3\n1.500\t1", {1500: 3, Fraction(3, 2): 1}),
    ],
)
def test_numbers_as_spreadsheets_show_them(text, weights):
    assert payoff_table(text) == pk.Dist(weights)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1,000\t0,25\n-1\t0,75", '"1,000" is ambiguous.*write 1000'),
        ("1.000\t0,25\n-1\t0,75", '"1.000" is ambiguous.*write 1000'),
        ("2\t35\t1\n3\t-1\t37", 'ambiguous: head just one of them "Payoff"'),
        ("Payout\tNet\tWays\n36\t35\t1\n0\t-1\t37", '"Payout", "Net" and "Ways" are ambiguous'),
        ("Pays\tWays\tProbability\n35\t1\t0.0263\n-1\t17\t0.4474", '"Ways" and "Probability" disagree'),
        ("Pays\tWays\n35\t1\n-1\t36\nTotal\t38", "add up to 37.*is 38"),
        ("Hand\tPays\tProbability\nWin\t1\t25\nLose\t-1\t70", "add up to 95"),
        ("Win\t1\t25.5\nLose\t-1\t74.5", "write % after each"),
        ("Hand\tPays (for 1)\tWays\nWin\t36\t1\nLose\t0\t37", "take the stake off"),
        ("Hand\tPays\tWays\nRoyal\tJackpot\t4\nPair\t1\t5\nLose\t-1\t37", "Jackpot"),
        ("Hand\tPays\tWays\nWin\t1\t1\nLose\t\t1", "Lose"),
        ("Hand\tPays\tWays\nWin\t1\t1\nLose\t-\t1", "Lose"),
        ("Pays\tWays\tEV\n3 chips\t1\t0.5\n1 chip\t1\t0.5", '"3 chips".*not a payoff'),
        ("Win\t35\t1\nLose -1 37", "Lose -1 37"),
        ("Win\t35\t1\n\nLose -1 37", "Lose -1 37"),
        ("Win,1,500,1\nLose,-1,37", "more cells.*tabs or semicolons"),
        ("Win,35,1\nLose,-1,1,000", "more cells"),
        ("35 to 1: 1, -1: 37", "give each payoff a line"),
        ("Win\t35\t1\nRoll 2\t\t37", "Roll 2"),
        ("Win\t35\t1\nLose\t-1\t37\nTogether\t34\t38", 'label it "Total"'),
        ("Win\t35\t1\n-1: 37", "-1: 37"),
        ("Result\tWays\nWin 35\t1\nLose 1\t37", "Win 35"),
        ("Pays\t-1\t35\nWays\t37\t1", "transpose"),
        ("Bet\tPays\tWays\nWin\t1\t1\n\nBet\tPays\tWays\nWin\t2\t1", "give one table"),
        ("Win\t35\t37 to 1\nLose\t-1\t1 to 37", "not a chance"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_mend(text, words):
    with pytest.raises(ValueError, match=words):
        payoff_table(text)


@pytest.mark.parametrize("separator", ["\t", ",", ";", ": ", " "])
def test_headings_may_put_the_ways_first(separator):
    assert payoff_table("Ways|Payoff\n1|35\n37|2".replace("|", separator)) == pk.Dist({35: 1, 2: 37})


def test_one_heading_is_enough_to_put_the_chance_first():
    assert payoff_table("Probability\tOutcome\n0.25\t1\n0.75\t0") == pk.Dist({1: 1, 0: 3})
    assert payoff_table("Count\tResult\n1\t35\n37\t0") == pk.Dist({35: 1, 0: 37})
    assert payoff_table("Probability table\n1\t0.25\n0\t0.75") == pk.Dist({1: 1, 0: 3})


@pytest.mark.parametrize("text", ["Payoff\tProbability (%)\n1\t40\n-1\t50", "Prize\tOdds\n$1,000\t10000\n-$1\t1"])
def test_percentages_and_odds_are_not_taken_for_ways(text):
    with pytest.raises(ValueError, match="add up to"):
        payoff_table(text)
