"""TeX as MathML. Each expected value is what the TeX means in MathJax's or LaTeX's manual."""

import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regbook.publish.maths.mathml import MathReader, UnreadableMaths
from regbook.publish.maths.speech import spoken
from regbook.publish.maths.tex import display_tex, numbered_rows


def shape(element):
    """The symbols, with `tag(…)` around whatever arranges them and `;` between rows."""
    if element.tag in ("mi", "mo", "mn", "mtext"):
        return element.text_content().replace("\xa0", " ").strip("\u2061\u2063\ufe00")
    parts = [shape(child) for child in element]
    if element.tag in ("math", "mrow", "mtd", "mspace", "mpadded"):
        return "".join(parts)
    if element.tag == "mtr":
        return "&".join(parts)
    return f"{element.tag[1:]}({(';' if element.tag == 'mtable' else ',').join(parts)})"


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\big{(} x \Big{\vert} \big\mid \big. \bigr>", "(x||⟩"),
        (r"\left< x \middle\mid y \right>", "⟨x|y⟩"),
        (r"x \thicksim y \thickapprox z \smallsetminus w", "x∼y≈z∖w"),
        (r"{a + {b} \over c}", "frac(a+b,c)"),
        (r"{n \choose k}", "(frac(n,k))"),
        (r"\buildrel {a \over b} \over =", "over(=,frac(a,b))"),
        (r"\root n+1 \of {x}", "root(x,n+1)"),
        (r"\pmatrix{a & {b} \cr c & d \cr}", "(table(a&b;c&d))"),
        (r"\cases{1 & if $x$\cr 0 & else}", "{table(1&if x;0&else)"),
        (r"\displaylines{a \\ b}", "table(a;b)"),
        (r"a \newline b", "table(a;b)"),
        (r"\boxed{a \\ b}", "enclose(table(a;b))"),
        (r"\sum_{\substack{i_{1} \\ j}} \\ x", "table(under(∑,table(sub(i,1);j));x)"),
        (r"\begin{aligned}[t] a &= b \\[4pt] [c] &= d \\ \end{aligned}", "table(a&=b;[c]&=d)"),
        (r"\begin{matrix} a \\[b] \end{matrix}", "table(a;[b])"),
        (r"\begin{alignat*}{2} a &= b & c &= d \end{alignat*}", "table(a&=b&c&=d)"),
        (r"\begin{eqnarray} a &=& b \\ &<& c \end{eqnarray}", "table(a&=b;&<c)"),
        (r"\begin{array}{@{}*{2}{l}@{\quad}p{1cm}} a & b & c \end{array}", "table(a&b&c)"),
        (r"\begin{matrix}a\end{matrix} \\ \begin{matrix}b\end{matrix}", "table(table(a);table(b))"),
        ("a &= b % one & two \\\\ three", "table(a&=b)"),
        ("a\n\nb", "table(a;b)"),
        ("a\n\\label{first}\n+ b", "a+b"),
        (r"\text{5\% of a_b, 5% #1 & {c} $x^{2}$}", "5% of a_b, 5% #1 & c sup(x,2)"),
        (r'\mbox{"a" \textbf{b $\text{c}$}}', '"a" b c'),
        (r"\unicode{x3b1} \unicode{92}\unicode[.8,0]{60}", "α\\<"),
        (r"\not{=} \not\!\in \centernot\Rightarrow", "≠∉⇏"),
        (r"\mathop{\mathbb{E}}\limits_x \operatorname{se_1}", "under(𝔼,x)sub(se,1)"),
        (r"\boldsymbol{1} \pmb{\mathcal X} \bm\mathrm{x} \boldsymbol\beta", "𝟏𝓧𝐱𝜷"),
        (r"\href{a%20b.html#c}{x} \class{big}{y} \texttip{z}{tip}", "xyz"),
        (r"\def\a#1#2{#2#1} \a x{yz}", "yzx"),
        (r"\def\pair(#1,#2){#2;#1} \pair({a,b},c)", "c;a,b"),
        (r"\newcommand{\f}[2][a]{#1#2} \f{b} \f[{]}]c", "ab]c"),
        (r"\newcommand{\alpha}{a} \alpha", "a"),
        (r"\let\old=\alpha \renewcommand\alpha{\old\old} \alpha", "αα"),
        (r"\def\s{a+b} \frac\s\s \frac\alpha\s", "frac(a+b,a+b)frac(α,a+b)"),
        (r"\def\g{\gamma} \g x", "γx"),
        (r"\def\outer#1{\def\inner##1{#1##1}} \outer a \inner b", "ab"),
        (r"\DeclareMathOperator*{\plim}{p\,{lim}} \plim_n", "under(plim,n)"),
        (r"\newenvironment{m}{[\begin{matrix}}{\end{matrix}]} \begin{m}a\end{m}", "[table(a)]"),
    ],
)
def test_tex_keeps_its_symbols_and_their_arrangement(read, tex, expected):
    assert shape(read(tex)) == expected


@pytest.mark.parametrize(
    ("tex", "ems"), [(r"\kern1em", 1), (r"\mkern 9mu", 0.5), (r"\hspace*{.5in}", 3.6)]
)
def test_lengths_scale_with_the_type(read, tex, ems):
    assert read(f"a{tex} b").find("mspace").get("width") == f"{ems}em"


@pytest.mark.parametrize(
    ("tex", "style"),
    [
        (r"\color{green} x", "color:#008000"),
        (r"\color{#f00} x", "color:#FF0000"),
        (r"\textcolor[RGB]{0, 0, 255}{x}", "color:#0000FF"),
        (r"\definecolor{mine}{rgb}{1,0,1} \color{mine} x", "color:#FF00FF"),
        (r"\style{color: navy}{x}", "color:#000080"),
        (r"\colorbox{yellow}{x}", "background:#FFFF00"),
        (r"\bbox[lightblue, 5px]{x}", "background:#ADD8E6"),
        (r"\bbox[border: 2px solid red]{x}", "solid #FF0000"),
    ],
)
def test_colours_are_those_of_css(read, tex, style):
    [styled] = read(tex).xpath("//*[@style]")
    assert style in styled.get("style")
    assert shape(styled) == "x"


@pytest.mark.parametrize(
    "tex",
    [
        r"\href{javascript:alert(1)}{x}",
        r'\style{position:fixed;" onclick="alert(1)}{x}',
        r'\cssId{a" onclick="alert(1)}{x}',
    ],
)
def test_addresses_and_css_do_not_reach_the_page(tex):
    assert MathReader({}).mathml(tex, display=False) == "<math><mi>x</mi></math>"


def test_markup_in_text_stays_text(read):
    assert shape(read(r"\text{<b>&amp;}\unicode{60}i\unicode{62}")) == "<b>&amp;<i>"


def test_the_books_macros_in_each_form(read):
    macros = {
        "R": r"\mathbb{R}",
        "abs": ["|#1|", 1],
        "pow": ["#2^#1", "2", "n"],
        "upto": ["#1!", 1, [None, ";"]],
        "vec": [r"\mathbf{#1}", 1],
    }
    formula = read(r"\R \abs{x} \pow y \pow[3]z \upto ab; \vec v", macros)
    assert shape(formula) == "ℝ|x|sup(y,n)sup(z,3)ab!𝐯"


@pytest.mark.parametrize("bad", [None, [], {}, ["x", "many"], [1, 2], "{x", r"\bad", "#1", "\\"])
def test_a_bad_macro_spoils_only_the_formulas_that_use_it(bad):
    reader = MathReader({"bad": bad, "good": "y"})
    with pytest.raises(UnreadableMaths):
        reader.mathml(r"\bad", display=False)
    assert reader.mathml(r"\good", display=False) == "<math><mi>y</mi></math>"


def test_a_definition_lasts_for_its_page_only():
    page = MathReader({})
    page.mathml(r"\newcommand{\mine}{y}", display=False)
    assert page.mathml(r"\mine", display=False) == "<math><mi>y</mi></math>"
    with pytest.raises(UnreadableMaths):
        MathReader({}).mathml(r"\mine", display=False)


@pytest.mark.parametrize(
    ("tex", "culprit"),
    [
        (r"\ce{H2O}", r"\ce"),
        (r"\def\a{\a} \a", r"\a"),
        (r"\def\a#1{\a{#1#1}} \a x", r"\a"),
        (r"\color{nonesuch} x", "nonesuch"),
        (r'\colorbox{red" id="a}{x}', 'red" id="a'),
        (r"\unicode{xD800}", r"\unicode"),
        (r"\kern x", r"\kern"),
        (r"\left( x", r"\left"),
        (r"\begin{array}{r@{.}l} 1 & 5 \end{array}", "."),
        pytest.param("{" * 30_000 + "}" * 30_000, "", id="deep braces"),
        pytest.param(r"\sqrt" * 30_000 + " x", "", id="long chain"),
        ("a\0b", ""),
    ],
)
def test_bad_tex_is_refused_at_once(tex, culprit):
    start = time.process_time()
    with pytest.raises(UnreadableMaths) as refusal:
        MathReader({}).mathml(tex, display=True)
    assert refusal.value.culprit == culprit
    assert time.process_time() - start < 2


PIECES = (
    r"{ } { } [ ] $ & % # #1 ^ _ \\ x 1 ( \a \def \let \newcommand \text \left \right \big \not"
    r" \color \bbox \kern \frac \hline \begin{array} \end{array} \mathop \boldsymbol \unicode"
)


@settings(deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=10).map(" ".join))
def test_any_tex_is_read_or_refused(tex):
    try:
        mathml = MathReader({}).mathml(display_tex(tex), display=True)
    except UnreadableMaths as refusal:
        assert str(refusal)
    else:
        assert mathml.endswith("</math>")


def test_labelled_rows_are_cut_only_at_the_top_level():
    first, second = r"a &= \substack{i \\ j} \label{a} ", r" b &= c \tag{2}"
    source = rf"\begin{{alignat}}{{1}}{first}\\[2pt]{second}\end{{alignat}}"
    assert numbered_rows(source) == [first, second]


def test_a_phantom_is_not_spoken(read):
    assert spoken(read(r"a \phantom{+ b} = c")) == "a equals c"
