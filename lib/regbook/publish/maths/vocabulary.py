"""MathJax's commands that are only other names for what the MathML converter knows."""

_GREEK = (
    "alpha beta gamma delta epsilon varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho "
    "sigma tau upsilon phi varphi chi psi omega"
)
_LAYOUT_ONLY = (
    "Tiny tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge hfil hfill "
    "strut nonumber notag nonscript displaylimits allowbreak nobreak protect relax adjustlimits "
    "require#1 label#1 leftroot#1 uproot#1"
)
_UNWRAPPED = "mathclap mathnormal vcenter ensuremath shoveleft shoveright"

# Each is what would follow \def: a name with its parameters, and the body.
DEFINITIONS = {
    **{rf"\{name}": "" for name in _LAYOUT_ONLY.split()},
    **{rf"\{name}#1": "{#1}" for name in _UNWRAPPED.split()},
    **{rf"\up{name}": rf"\mathrm{{\{name}}}" for name in _GREEK.split()},
    # A static page has no use for these, and an address must not reach it unchecked.
    **dict.fromkeys((r"\href#1#2", r"\class#1#2", r"\cssId#1#2"), "{#2}"),
    **dict.fromkeys((r"\mathtip#1#2", r"\texttip#1#2"), "{#1}"),
    **dict.fromkeys((r"\cr", r"\newline"), r"\\ "),
    **dict.fromkeys((r"\dotsc", r"\dotso"), r"\ldots"),
    **dict.fromkeys((r"\dotsb", r"\dotsm", r"\dotsi"), r"\cdots"),
    **dict.fromkeys((r"\mathbbm", r"\mathds", r"\symbb"), r"\mathbb"),
    **dict.fromkeys((r"\pmb", r"\bm", r"\mathbfit"), r"\boldsymbol"),
    **dict.fromkeys((r"\mathup", r"\symrm", r"\symup"), r"\mathrm"),
    **dict.fromkeys((r"\matrix#1", r"\array#1"), r"\begin{matrix}#1\end{matrix}"),
    r"\pmatrix#1": r"\begin{pmatrix}#1\end{pmatrix}",
    r"\cases#1": r"\begin{cases*}#1\end{cases*}",
    r"\eqalign#1": r"\begin{aligned}#1\end{aligned}",
    r"\displaylines#1": r"\begin{gathered}#1\end{gathered}",
    r"\substack#1": r"\begin{subarray}{c}#1\end{subarray}",
    r"\buildrel#1\over": r"\stackrel{#1}",
    r"\root#1\of": r"\sqrt[#1]",
    r"\stackbin#1#2": r"\mathbin{\overset{#1}{#2}}",
    r"\overunderset#1#2#3": r"\overset{#1}{\underset{#2}{#3}}",
    r"\skew#1#2#3": "{#2{#3}}",
    r"\cancelto#1#2": r"\overset{\quad\nearrow #1}{\cancel{#2}}",
    r"\fbox#1": r"\boxed{\text{#1}}",
    r"\framebox": r"\fbox",
    r"\ketbra#1#2": r"\ket{#1}\bra{#2}",
    r"\mathbfcal#1": r"\boldsymbol{\mathcal{#1}}",
    r"\mathbfscr#1": r"\boldsymbol{\mathscr{#1}}",
    r"\mathbffrak#1": r"\boldsymbol{\mathfrak{#1}}",
    r"\mathrlap": r"\rlap",
    r"\mathllap": r"\llap",
    r"\centernot": r"\not",
    r"\varlimsup": r"\mathop{\overline{\mathrm{lim}}}",
    r"\varliminf": r"\mathop{\underline{\mathrm{lim}}}",
    r"\TeX": r"\text{TeX}",
    r"\LaTeX": r"\text{LaTeX}",
    r"\thicksim": r"\sim",
    r"\thickapprox": r"\approx",
    r"\smallsetminus": r"\setminus",
    r"\centerdot": r"\cdot",
    r"\varpropto": r"\propto",
    r"\shortmid": r"\mid",
    r"\nshortmid": r"\nmid",
    r"\shortparallel": r"\parallel",
    r"\nshortparallel": r"\nparallel",
    r"\smallsmile": r"\smile",
    r"\smallfrown": r"\frown",
    r"\intop": r"\int\limits",
    r"\smallint": r"\int",
    r"\divsymbol": r"\div",
    r"\surd": r"\text{√}",
    r"\celsius": r"\text{°C}",
    r"\perthousand": r"\text{‰}",
}
