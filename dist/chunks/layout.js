const e=require("./listing.js"),t=/[@#$`]|:\S|\/\/|www\.|gh-\d|\S\.(?!js\b)\p{L}{2}|\b(?=[a-f]{0,40}\d)[\da-f]{7,40}\b/iu,n=/\(?`[^` ][^`]*`[.,;:)]{0,3}(?= |$)|[^ ]+/g,r=/[\\*[\]~]|(?<![a-z\d])_|_(?![a-z\d])/gi;function i(e){let t=a(e,600).replaceAll("`",`'`).replaceAll(`|`,`\u00A6`);return t===``?``:`\`${t}\``}function a(t,n){return e._r(e.fr(t),n)}function o(e){if(!t.test(e))return e.replace(r,`\\$&`).replace(/&(?=\w)/g,`&amp;`).replace(/<(?![\d=])/g,`&lt;`).replaceAll(`|`,`&#124;`);let[,n=``,a=``,o=``]=/^([("]?)(.+?)([.,;:)"]{0,3})$/s.exec(e)??[];return n+i(a.replace(/^`(\S.*)`$/s,`$1`))+o}function s(e){return`| ${e.join(` | `)} |`}function c(e){return e.filter(Boolean).join(`

`)}function l({title:t,folded:n,columns:r,noun:i,count:a},o){let l=r&&o.length>0?[s(r),s(r.map(()=>`---`))]:[],u=a-o.length,d=`_Left out to fit the size limit: ${e.mr(u,i)}. The JSON report has everything._`,f=c([[...l,...o].join(`
`),u>0?d:``]);return n?`<details>
<summary>${t}</summary>

${f}

</details>`:c([t===void 0?``:`### ${t}`,f])}exports.a=i,exports.c=function(e,t=600){return(a(e,t).match(n)??[]).map(o).join(` `).replace(/^[-+=>]/,`\\$&`).replace(/^(\d+)([.)])(?= |$)/,`$1\\$2`)},exports.i=s,exports.l=function(t,n){return Buffer.from(e.Rn(t,n)).toString().split(`/`).map(encodeURIComponent).join(`/`)},exports.n=c,exports.o=function(e,t){return t===void 0?e:`[${e}](${t.replaceAll(`(`,`%28`).replaceAll(`)`,`%29`)})`},exports.r=function(e,t){return{count:e.length,rows:function*(){for(let n of e)yield t(n)}()}},exports.s=function(t,n,r=2e3){if(!n||n.length>r)return``;let i=Math.max(2,...(n.match(/`+/g)??[]).map(e=>e.length)),a="`".repeat(i+1);return`${a}${t}
${e.pr(n.trimEnd())}
${a}`},exports.t=function(e,t,n,r){let i=t.filter(({count:e})=>e>0),a=t=>`${c([e,...t,n])}
`,o=i.map(e=>l({...e,count:e.count+1},[``])),s=r-Buffer.byteLength(a(o));return a(i.map(e=>{let t=[];for(let n of e.rows){if((s-=Buffer.byteLength(n)+2)<0)break;t.push(n)}return l(e,t)}))};