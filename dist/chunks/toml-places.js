const e=require("./listing.js"),t=/#.*|"""(?:[^\\]|\\[\s\S])*?"{3,5}|'''[\s\S]*?'{3,5}|"(?:[^"\\]|\\.)*"|'[^']*'|[[\]{},=.\n]|[^\s[\]{},=.#"']+/g;function n(n){let[r,i]=[new Map,new Map],a=[...n.matchAll(t)].filter(([e])=>!e.startsWith(`#`)).reverse(),o=()=>a.at(-1)?.[0],s=(e,t,n=t)=>r.set(e.join(`
`),{start:t,end:n});function c(t,n=[]){let r=a.at(-1)?.index??0,o=[...n];for(let e=a.pop()?.[0];e!==void 0&&e!==t;e=a.pop()?.[0])e!==`.`&&e!==`[`&&o.push(e.replace(/^["']|["']$|\\(?=")/g,``));for(let t=n.length+1;t<=Math.min(o.length,16);t++)e.Er(i,o.slice(0,t).join(`
`),()=>r);return o}function l(e){let{0:t=``,index:n=0}=a.pop()??{},r=/^(?:"""|'''|["'])/.exec(t)?.[0].length??0;if(t===`[`||t===`{`){s(e,n+1);for(let n=0;o()!==void 0&&o()!==`]`&&o()!==`}`;)o()===`,`||o()===`
`?a.pop():l(t===`[`?[...e,n++]:c(`=`,e));a.pop()}else if(r>0)s(e,n+r,n+t.length-r);else for(;!`,]}
`.includes(o()??`
`);)a.pop()}for(let e=[];a.length>0;)o()===`
`||o()===`]`?a.pop():o()===`[`?(e=c(`]`),s(e,a.at(-1)?.index??n.length)):l(c(`=`,e));return{spans:r,keys:i}}exports.n=function(t){let r,i=e.un(t);return e=>{r??=n(t).spans;for(let t=e.length;t>0;t--){let n=r.get(e.slice(0,t).join(`
`));if(n)return{line:i(n.start),span:t===e.length?n:void 0}}return{line:1}}},exports.t=function(e){let{keys:t}=n(e);return e=>t.get(e.join(`
`))};