const e=require("./listing.js"),t=new RegExp(String.raw`[\u007f-\u009f${e.cr}]|#${e.sr}`,`gi`);function n(e){return e.replace(t,e=>`\\u${e.charCodeAt(0).toString(16).padStart(4,`0`)}`)}function*r(t){let r=e=>n(JSON.stringify(e,null,2)),i=t?.constructor===Object?Object.entries(t).filter(([,e])=>e!==void 0):[];if(i.length===0)return yield`${r(t)}
`;for(let[t,[n,a]]of i.entries())if(yield t===0?`{`:`,`,!Array.isArray(a)||a.length===0)yield r({[n]:a}).slice(1,-2);else{yield`
  ${r(n)}: `;for(let[t,n]of e.br(a,16).entries())yield`${t===0?`[`:`,`}${r([n]).slice(5,-6)}`;yield`
  ]`}yield`
}
`}exports.n=function(e){return Array.from(r(e),e=>Buffer.from(e).toString()).join(``)},exports.t=n;