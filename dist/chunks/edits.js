const e=require("./listing.js");function t(e,t){return n(t).reduce((e,t)=>e.slice(0,t.start)+t.text+e.slice(t.end),e)}function n(e){return e.toSorted((e,t)=>e.start-t.start).reverse()}function r(e){let t=Buffer.from(e.subarray(0,3)).toString(`hex`),n=e=>Buffer.from(e,`utf16le`);return t.startsWith(`fffe`)?{markLength:2,unit:2,encode:n}:t.startsWith(`feff`)?{markLength:2,unit:2,encode:e=>n(e).swap16()}:{markLength:t===`efbbbf`?3:0,unit:1,encode:e=>Buffer.from(e)}}function i(t,n,{markLength:r,unit:i}){let[a,o]=[0,Math.floor((t.length-r)/i)];for(;a<o;){let s=Math.ceil((a+o)/2);e.Tt(t.subarray(0,r+s*i)).length<=n?a=s:o=s-1}return r+a*i}exports.n=function(a,o){let s=r(a),c=e.Tt(a),l=a;for(let{start:e,end:t,text:r}of n(o)){let n=c.indexOf(`
`,e),o=n===-1?c.lastIndexOf(`
`):n,u=e=>i(a,e,s),d=o===-1?s.encode(`
`):a.subarray(u(o),u(o+1)),f=r.split(`
`).flatMap(e=>[d,s.encode(e)]);l=Buffer.concat([l.subarray(0,u(e)),...f.slice(1),l.subarray(u(t))])}if(e.Tt(l)===t(c,o))return l;throw new e.Ir(`unwritable-file`,`It can't be edited without changing other bytes.`)},exports.r=function(e,t){let{markLength:n,encode:i}=r(e),a=Buffer.from(e).includes(Buffer.from(i(`\r
`)));return Buffer.concat([e.subarray(0,n),i(a?t.replaceAll(`
`,`\r
`):t)])},exports.t=t;