export const PAGE_STYLE = `
:root { color-scheme: light dark; --ink: #1b2230; --soft: #566072; --rule: #dde1e8; --paper: #fff; --card: #f5f7fa;
  --good: #16703a; --bad: #b3261e; --warn: #fdf0c8; }
@media (prefers-color-scheme: dark) { :root { --ink: #e7eaf0; --soft: #a3adbd; --rule: #323946; --paper: #14181f;
  --card: #1d232d; --good: #6fd695; --bad: #ff9a92; --warn: #4b3d10; } }
.c0 { --colour: #4f86e0; } .c1 { --colour: #e6a23c; } .c2 { --colour: #98a2b3; }
.c3 { --colour: #2aa586; } .c4 { --colour: #c47ab5; } .c5 { --colour: #d5643c; }
body { margin: 0; background: var(--paper); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 68rem; margin: auto; padding: 2rem 1rem; overflow-wrap: break-word; }
h1 { margin: 0; font-size: 1.7rem; } h2 { margin: 0 0 .8rem; font-size: 1.25rem; }
section { margin-top: 2.2rem; padding-top: 1.4rem; border-top: 2px solid var(--rule); }
h3, figcaption, summary { margin: 1.4rem 0 .3rem; font-size: 1rem; font-weight: 600; }
summary { cursor: pointer; margin-top: .8rem; } a { color: inherit; } nav a { display: block; }
p, ul { max-width: 52rem; } ul { padding-left: 1.1rem; } code { font-size: .9em; }
.soft, small, thead th, dt, ul { color: var(--soft); } .better { color: var(--good); } .worse { color: var(--bad); }
.warning { padding: .5rem .8rem; background: var(--warn); border-radius: .3rem; }
.figures { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(15rem, 45%), 1fr)); gap: .6rem; }
.figures > div { padding: .6rem .8rem; background: var(--card); border-radius: .4rem; }
.figures strong { font-size: 1.5rem; line-height: 1.3; } .figures strong, .figures small { display: block; }
.scroll { overflow-x: auto; } table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .3rem .7rem; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
thead th { font-size: .85rem; vertical-align: bottom; } .number { text-align: right; } td.number { white-space: nowrap; }
dl { display: grid; grid-template-columns: fit-content(40%) minmax(0, 1fr); gap: .1rem 1rem; margin: 0; }
dd { margin: 0; } dt, dd { overflow-wrap: anywhere; } h4 { margin: 1rem 0 .2rem; }
figure { margin: 0 0 1rem; break-inside: avoid; } .legend { margin: 0 0 .5rem; font-size: .85rem; }
.key { margin-right: 1rem; white-space: nowrap; }
.key::before { content: ""; display: inline-block; width: .75em; height: .75em; margin-right: .35em; background: var(--colour); }
.bars { display: grid; grid-template-columns: fit-content(36%) minmax(0, 1fr); column-gap: .8rem; font-size: .85rem;
  padding-right: 4.4rem; max-width: 54rem; print-color-adjust: exact; }
.name { align-self: center; text-align: right; line-height: 1.2; overflow-wrap: anywhere; padding: 2px 0; }
.tracks { display: grid; align-content: center; padding: 4px 0; border-right: 1px solid var(--rule);
  background: linear-gradient(to right, var(--rule) 1px, transparent 1px) 0 0 / var(--tick) 100%; }
.track { position: relative; height: 13px; } .track i { position: absolute; }
.track b { position: absolute; left: 100%; margin-left: .5rem; font: 11.5px/13px system-ui, sans-serif; white-space: nowrap; }
.bar { top: 1px; bottom: 1px; min-width: 1px; background: var(--colour); }
.whisker { top: 6px; height: 1.5px; background: var(--ink); }
.axis { position: relative; height: 1.5rem; color: var(--soft); font-size: .75rem; }
.axis span { position: absolute; transform: translateX(-50%); white-space: nowrap; }
@media (max-width: 34rem) { .axis span:not(:first-child, :last-child) { display: none; } }
svg { display: block; width: 100%; max-width: 44rem; } text { fill: var(--soft); font-size: 12px; } .rule { stroke: var(--rule); }
g { stroke: var(--colour); stroke-width: 2; fill: var(--colour); } polyline { fill: none; }
`;
