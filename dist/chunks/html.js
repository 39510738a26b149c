const e=require("./listing.js"),t=require("./parts.js"),n=require("./markup.js"),r=require("./wording.js"),i=require("./standing.js"),a=require("./overview.js");var o=`/* Adds to the styles of a scan's page. */
.overview > :first-child {
  flex: 3 1 520px;
  min-width: 0;
}
.overview > aside {
  flex: 2 1 340px;
  min-width: 0;
}
.rows {
  padding-block: 4px;
}
.row {
  padding: 8px 0;
}
.row + .row {
  border-top: 1px solid var(--line);
}
.row > summary .badge {
  float: right;
  margin-left: 8px;
}
.row > summary b {
  margin-right: 8px;
}
.held {
  margin: 8px 0 0 16px;
}
meter {
  width: 100%;
}
.names {
  display: block;
  margin-left: 16px;
}
[open] > summary .names {
  display: none;
}
`;function s(r){return g(r.map(([a,o])=>{let s=o[0]?.finding,l=[...e.Sr(o,t=>e.Zt(t.package)).values()],u=a.commit&&` at commit ${a.commit.slice(0,12)}`;return n.n`<details class="row"${r.length<=3&&n.n` open`}><summary>${s&&t.t(s)}<b>${a.name}</b> <span class="muted">${i.c(a)}</span><span class="names muted">${e.gr(o.map(e=>e.package.name))}</span></summary>
${l.map(c)}<p class="held muted">Scanned on ${a.generatedAt.slice(0,10)}${u}.</p></details>\n`}),30)}function c(a){let[o]=a;if(!o)return null;let s=a.slice(0,3).map(({id:e,status:i,evidence:a})=>n.n`<p>${t.r(e,r.S(e))} ${i!==`blocking`&&n.n`<small>${i}</small> `}${a}</p>`),c=a.slice(3).map(({id:e})=>e),l=c.length>0&&n.n`<p class="muted">and ${c.join(`, `)}</p>`;return n.n`<div class="held"><p><b>${i.d(o)}</b> <span class="muted">${e.Nr(o.package)}</span></p>${s}${l}${o.fix&&n.n`<p><b>Fix:</b> ${o.fix.advice}</p>`}</div>\n`}function l(n){let r=a.r(n).map(({step:t,clears:n,repositories:r})=>h(t,`Clears ${e.mr(n,`blocking finding`)} in ${i.a(r.length)}: ${e.gr(r)}`));return r.length>0&&t.a(`upgrades`,`Upgrades that clear the most`,g(r,5))}function u(r){let i=a.n(r).map(({id:t,expires:n,reason:r,repositories:i})=>h(`${t}, until ${n}`,`${e.gr(i)}: ${r}`)),o=n.n`<p class="muted">None expires within ${30} days.</p>`;return t.a(`waivers`,`Waivers about to expire`,i.length>0?g(i,5):o)}function d(e){let[r,a]=[e.repositories.length,e.repositories.filter(i.i).length],o=n.n`<div class="row"><meter aria-label="Checked in full" max="${r}" value="${a}"></meter><p>${i.t(e)}</p></div>`;return t.a(`coverage`,`Coverage`,g([o,...i.o(e).map(m)],5))}function f(n){let r=a.i(n).map(({message:t,repositories:n})=>h(e.gr(n),t));return r.length>0&&t.a(`warnings`,`Warnings`,g(r,5))}function p(e){return h(e.name,i.c(e))}function m(e){return h(e.name,i.s(e)??``)}function h(e,t){return n.n`<div class="row"><b>${e}</b><p class="muted">${t}</p></div>\n`}function g(e,r=10){return e.length>0&&n.n`<div class="card rows">${t.n(e,r)}</div>`}exports.renderFleetHtml=function(e){let{verdict:c}=e,h=a.t(e),[_,v]=[i.r(e,`fail`),i.r(e,`pass`)],y=i.r(e,`incomplete`),b=_.map(e=>[e,i.l(e)]),x=Object.entries({blocked:_,incomplete:y,passed:v}).filter(([,e])=>e.length>0);return t.s(e,{styles:o,header:n.n`<h1><span>${r.a[c]}:</span> ${i.n(e)}</h1>
<nav aria-label="Totals">${x.map(([e,t])=>n.n`<a href="#${e}">${t.length} ${e}</a>`)}</nav>`,main:n.n`<div class="overview"><div>
${h&&t.a(`answer`,h.sentence,s(h.holders))}
${_.length>0&&t.a(`blocked`,`Blocked repositories`,h?g(_.map(p)):s(b))}
${y.length>0&&t.a(`incomplete`,`Incomplete repositories`,g(y.map(m)))}
${v.length>0&&t.a(`passed`,`Passed`,g(v.map(p)))}
</div><aside>${l(e)}${u(e)}${d(e)}${f(e)}</aside></div>`})};