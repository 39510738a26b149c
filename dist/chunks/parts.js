const e=require("./listing.js"),t=require("./wording.js"),n=require("./markup.js");let r=require("node:crypto");var i=`:root {
  color-scheme: light dark;
  --page: #f6f7f9;
  --card: #ffffff;
  --sunken: #f0f2f5;
  --line: #dde1e7;
  --text: #1b2028;
  --muted: #586170;
  --link: #0b5cc4;
  --red: #bc1c28;
  --amber: #8f5400;
  --green: #146f38;
  --dot: #64748b;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #0f1217;
    --card: #171b22;
    --sunken: #1f242d;
    --line: #2e3541;
    --text: #e5e9ef;
    --muted: #9ca6b5;
    --link: #78b3ff;
    --red: #ff8085;
    --amber: #edb350;
    --green: #5ccb83;
    --dot: #8d9bb0;
  }
}

* {
  box-sizing: border-box;
}
[hidden] {
  display: none !important;
}
body {
  max-width: 1240px;
  margin: 0 auto;
  padding: 24px;
  background: var(--page);
  color: var(--text);
  font:
    14px / 1.5 system-ui,
    "Segoe UI",
    "Liberation Sans",
    sans-serif;
  overflow-wrap: anywhere;
}
h1,
h3,
p,
figure,
pre,
dd {
  margin: 0;
}
h2 {
  margin: 20px 0 8px;
  font-size: 16px;
}
a {
  color: var(--link);
  text-decoration-thickness: 1px;
  text-underline-offset: 2px;
}
pre,
code {
  font:
    13px / 1.5 ui-monospace,
    Menlo,
    Consolas,
    "Liberation Mono",
    monospace;
}
small {
  padding: 0 6px;
  border: 1px solid var(--line);
  border-radius: 4px;
  color: var(--muted);
  font-size: 12px;
}
summary,
button,
select {
  cursor: pointer;
}
input,
select,
button {
  padding: 6px 10px;
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--card);
  color: inherit;
  font: inherit;
}
:focus-visible {
  outline: 2px solid var(--link);
  outline-offset: 2px;
}
section:focus-visible {
  outline: none;
}
.muted,
footer {
  color: var(--muted);
  font-size: 13px;
}
footer {
  margin-top: 32px;
  padding-top: 16px;
  border-top: 1px solid var(--line);
}

/* Each state sets a tone, which headers, badges and marks draw with. */
.fail,
.blocking,
.malware,
.exploited,
#errors {
  --tone: var(--red);
}
.incomplete,
.weaponized,
.existing,
.unknown {
  --tone: var(--amber);
}
.pass {
  --tone: var(--green);
}
.allowed,
.waived,
.proof-of-concept,
.no-known-exploit {
  --tone: var(--muted);
}

header {
  padding: 18px 24px 20px;
  border: 1px solid color-mix(in srgb, var(--tone) 35%, var(--card));
  border-radius: 10px;
  background: color-mix(in srgb, var(--tone) 7%, var(--card));
}
.tool {
  color: var(--muted);
  font-size: 13px;
  font-weight: 600;
}
h1 {
  font-size: 22px;
  font-weight: 600;
  line-height: 1.3;
}
h1 span {
  color: var(--tone);
}
nav {
  display: flex;
  flex-wrap: wrap;
  gap: 4px 20px;
  margin-top: 6px;
}
nav a {
  color: inherit;
}

.overview {
  display: flex;
  flex-wrap: wrap;
  gap: 0 24px;
}
.card {
  margin-bottom: 12px;
  padding: 14px 18px;
  border: 1px solid var(--line);
  border-radius: 10px;
  background: var(--card);
}
.more > summary {
  width: fit-content;
  margin: 8px 0;
  color: var(--link);
}
.snippet {
  display: flex;
  gap: 8px;
  align-items: start;
  margin: 6px 0;
  padding: 6px 6px 6px 10px;
  border-radius: 6px;
  background: var(--sunken);
}
.snippet pre {
  flex: 1;
  padding: 2px 0;
  white-space: pre-wrap;
  user-select: all;
}
.snippet button {
  padding: 2px 8px;
  font-size: 12px;
  white-space: nowrap;
}
.item {
  padding: 4px 0;
}
#errors .card {
  border-color: var(--tone);
}

.badge {
  padding: 2px 8px;
  border-radius: 10px;
  background: color-mix(in srgb, var(--tone) 12%, transparent);
  color: var(--tone);
  font-size: 12px;
  font-weight: 600;
  white-space: nowrap;
}
.badge.malware {
  background: var(--tone);
  color: var(--card);
}
.badge.no-known-exploit {
  padding: 0;
  background: none;
  font-weight: 400;
}
.status {
  color: var(--tone);
}
.status.blocking {
  font-weight: 600;
}

@media screen and (max-width: 900px) {
  body {
    padding: 12px;
  }
  header {
    padding: 14px;
  }
  h1 {
    font-size: 19px;
  }
}
@media print {
  body {
    padding: 0;
    background: none;
    font-size: 10px;
  }
  main :is(.muted, .badge, small, th, pre, code) {
    font-size: 9px;
  }
  .snippet button {
    display: none;
  }
  /* Where a browser can't unfold a list, its summary still says how much is left out. */
  :is(.more, .step, .item details)::details-content {
    content-visibility: visible;
  }
  h2 {
    break-after: avoid;
  }
}
`;function a(e,t){return t||=e.slice(0),Object.freeze(Object.defineProperties(e,{raw:{value:Object.freeze(t)}}))}var o;function s(e){return`'sha256-${(0,r.createHash)(`sha256`).update(e).digest(`base64`)}'`}exports.a=function(e,t,r){return n.n`<section id="${e}" tabindex="-1" aria-labelledby="${e}-title"><h2 id="${e}-title">${t}</h2>\n${r}</section>`},exports.i=function(e){let{source:t}=n.n`${e}`;return new n.t(t.replace(/`([^`]+)`/g,`<code>$1</code>`))},exports.n=function(e,t){let r=e.slice(t);return r.length<=1?n.n`${e}`:n.n`${e.slice(0,t)}<details class="more"><summary>${r.length} more</summary>${r}</details>`},exports.o=function(e){return n.n`<div class="snippet"><pre>${e}</pre></div>`},exports.r=function(t,r){return r&&e.p(r)?n.n`<a href="${r}" rel="noreferrer">${t}</a>`:n.n`${t}`},exports.s=function(r,c){let{verdict:l,tool:u,sources:d,generatedAt:f}=r,{header:p,main:m,footer:h,script:g}=c,_=[c.subject,u.name].filter(Boolean).join(` \u00B7 `),v=i+(c.styles??``),y=`default-src 'none'; style-src ${s(v)}; script-src ${g?s(g):`'none'`}; base-uri 'none'; form-action 'none'`;return n.n`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new n.t(y)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${t.a[l]} · ${_}</title>
<style>${new n.t(v)}</style>
</head>
<body>
<header class="${l}">
<p class="tool">${_}</p>
${p}
</header>
<main>
${m}
</main>
<footer>
${h}
<p>${t.c(d,f)}</p>
<p>${t.o(d).join(` `)}</p>
<p>Made by ${u.name} ${u.version} on ${e.tt(f)}.</p>
</footer>
${g&&n.n(o||=a([`<script type="module">`,`<\/script>`]),new n.t(g))}
</body>
</html>\n`.source},exports.t=function(e){let r=t.L(e);return n.n`<span class="badge ${r.replaceAll(` `,`-`)}">${r}</span>`};