const e=require("./listing.js"),t=require("./needs.js"),n=require("./surroundings.js"),r={runtime:[[`Microsoft.`,`10.4`,`VisualBasic`],[`Microsoft.`,`4.3`,`Win32.Primitives`],[`Microsoft.`,`4.7`,`CSharp`],[`Microsoft.`,`5.0`,`Win32.Registry`],[`System.`,``,`Collections.Immutable Diagnostics.DiagnosticSource Formats.Asn1 Formats.Tar IO.Pipelines Linq.AsyncEnumerable
      Net.Http.Json Net.ServerSentEvents Reflection.Metadata Text.Encoding.CodePages Text.Encodings.Web Text.Json
      Threading.AccessControl Threading.Channels Threading.Tasks.Dataflow`],[`System.`,`4.3`,`AppContext Collections Collections.Concurrent Collections.NonGeneric Collections.Specialized ComponentModel
      ComponentModel.Annotations ComponentModel.EventBasedAsync ComponentModel.Primitives ComponentModel.TypeConverter
      Console Data.Common Diagnostics.Contracts Diagnostics.Debug Diagnostics.FileVersionInfo Diagnostics.Process
      Diagnostics.StackTrace Diagnostics.TextWriterTraceListener Diagnostics.Tools Diagnostics.TraceSource
      Diagnostics.Tracing Drawing.Primitives Dynamic.Runtime Globalization Globalization.Calendars
      Globalization.Extensions IO IO.Compression IO.Compression.ZipFile IO.FileSystem IO.FileSystem.DriveInfo
      IO.FileSystem.Primitives IO.FileSystem.Watcher IO.IsolatedStorage IO.MemoryMappedFiles IO.Pipes
      IO.UnmanagedMemoryStream Linq Linq.Expressions Linq.Parallel Linq.Queryable Net.Http Net.NameResolution
      Net.NetworkInformation Net.Ping Net.Primitives Net.Requests Net.Security Net.Sockets Net.WebHeaderCollection
      Net.WebSockets Net.WebSockets.Client ObjectModel Private.DataContractSerialization Private.Uri Reflection
      Reflection.Extensions Reflection.Primitives Reflection.TypeExtensions Resources.Reader Resources.ResourceManager
      Resources.Writer Runtime Runtime.CompilerServices.VisualC Runtime.Extensions Runtime.Handles
      Runtime.InteropServices Runtime.InteropServices.RuntimeInformation Runtime.Loader Runtime.Numerics
      Runtime.Serialization.Formatters Runtime.Serialization.Json Runtime.Serialization.Primitives
      Runtime.Serialization.Xml Security.Claims Security.Cryptography.Algorithms Security.Cryptography.Csp
      Security.Cryptography.Encoding Security.Cryptography.Primitives Security.Cryptography.X509Certificates
      Security.Principal Security.SecureString Text.Encoding Text.Encoding.Extensions Text.RegularExpressions
      Threading Threading.Overlapped Threading.Tasks Threading.Tasks.Parallel Threading.Thread Threading.ThreadPool
      Threading.Timer Xml.ReaderWriter Xml.XDocument Xml.XPath Xml.XmlDocument Xml.XmlSerializer`],[`System.`,`4.4`,`Data.DataSetExtensions IO.FileSystem.AccessControl`],[`System.`,`4.5`,`ValueTuple`],[`System.`,`4.7`,`Reflection.Emit Reflection.Emit.ILGeneration Reflection.Emit.Lightweight`],[`System.`,`5.0`,`Buffers IO.Pipes.AccessControl Memory Numerics.Vectors Security.Cryptography.Cng Security.Cryptography.OpenSsl
      Security.Principal.Windows Threading.Tasks.Extensions Xml.XPath.XDocument`],[`System.`,`6.0`,`Reflection.DispatchProxy Security.AccessControl`],[`System.`,`7.0`,`Runtime.CompilerServices.Unsafe`]],web:[[`Microsoft.`,``,`AspNetCore JSInterop Net.Http.Headers`],[`Microsoft.AspNetCore.`,``,`Antiforgery App Authentication Authentication.Abstractions Authentication.BearerToken Authentication.Cookies
      Authentication.Core Authentication.OAuth Authorization Authorization.Policy Components Components.Authorization
      Components.Endpoints Components.Forms Components.Server Components.Web Connections.Abstractions CookiePolicy
      Cors Cryptography.Internal Cryptography.KeyDerivation DataProtection DataProtection.Abstractions
      DataProtection.Extensions Diagnostics Diagnostics.Abstractions Diagnostics.HealthChecks HostFiltering Hosting
      Hosting.Abstractions Hosting.Server.Abstractions Html.Abstractions Http Http.Abstractions Http.Connections
      Http.Connections.Common Http.Extensions Http.Features Http.Results HttpLogging HttpOverrides HttpsPolicy
      Identity Localization Localization.Routing Metadata Mvc Mvc.Abstractions Mvc.ApiExplorer Mvc.Core Mvc.Cors
      Mvc.DataAnnotations Mvc.Formatters.Json Mvc.Formatters.Xml Mvc.Localization Mvc.Razor Mvc.RazorPages
      Mvc.TagHelpers Mvc.ViewFeatures OutputCaching RateLimiting Razor Razor.Runtime RequestDecompression
      ResponseCaching ResponseCaching.Abstractions ResponseCompression Rewrite Routing Routing.Abstractions
      Server.HttpSys Server.IIS Server.IISIntegration Server.Kestrel Server.Kestrel.Core
      Server.Kestrel.Transport.NamedPipes Server.Kestrel.Transport.Quic Server.Kestrel.Transport.Sockets Session
      SignalR SignalR.Common SignalR.Core SignalR.Protocols.Json StaticAssets StaticFiles WebSockets WebUtilities`],[`Microsoft.Extensions.`,``,`Caching.Abstractions Caching.Memory Configuration Configuration.Abstractions Configuration.Binder
      Configuration.CommandLine Configuration.EnvironmentVariables Configuration.FileExtensions Configuration.Ini
      Configuration.Json Configuration.KeyPerFile Configuration.UserSecrets Configuration.Xml DependencyInjection
      DependencyInjection.Abstractions Diagnostics Diagnostics.Abstractions Diagnostics.HealthChecks
      Diagnostics.HealthChecks.Abstractions Features FileProviders.Abstractions FileProviders.Composite
      FileProviders.Physical FileSystemGlobbing Hosting Hosting.Abstractions Http Identity.Core Identity.Stores
      Localization Localization.Abstractions Logging Logging.Abstractions Logging.Configuration Logging.Console
      Logging.Debug Logging.EventLog Logging.EventSource Logging.TraceSource ObjectPool Options
      Options.ConfigurationExtensions Options.DataAnnotations Primitives Validation WebEncoders`],[`System.`,``,`Diagnostics.EventLog Formats.Cbor Security.Cryptography.Xml Threading.RateLimiting`]]},i={runtime:a(r.runtime),web:a(r.web)};function a(e){return new Map(e.flatMap(([e,t,n])=>n.split(/\s+/).map(n=>[(e+n).toLowerCase(),t])))}exports.n=function({prunedBy:e,framework:n},{key:r,range:a}){return e.some(e=>{let o=i[e].get(r);return o!==void 0&&t.o((a.min??`0`).split(`.`,2).join(`.`))<=(o===``?n.version:t.o(o))})},exports.t=function(r,i){let a=e.Or(n.i(r,i,n.s).offers,String),o=[],s=new Map,c=[],l=new Set,u=new Set;function d(i,a,o){let c=new Map,d=i.isRestored?[i]:[];for(let e of d){for(let t of e.gaps)l.add(t);for(let s of e.projects)if(!(c.has(s.path)||s.isPrivate&&e!==i))try{let e=n.i(r,s.path,a),l=t.i(i.framework,e.targets)??e.targets[0];for(let t of e.asked)o.add(t);l&&c.set(s.path,l),l?.isRestored&&d.push(l)}catch(e){l.add(n.o(s.path,e)),u.add(s.path)}}for(let e of[i,...c.values()])for(let t of e.imported)u.add(t);if(!i.isRestored)for(let e of i.gaps)e.isOutside||l.add(e);let f=d.map(e=>e.signature).join(`
`);return e.Er(s,f,()=>({root:i,projects:c}))}let f=a.length>128;for(let e of n.l(a.slice(0,128))){if(o.some(t=>n.c(t.variant,e,t.asked)))continue;if(f||=o.length===128,o.length===128)break;let t=n.i(r,i,e),a=new Set(t.asked);c.push(t.targets.map(t=>d(t,e,a))),o.push({variant:e,asked:a})}return f&&l.add({file:i,line:1,name:`Configurations`,reason:`it can be built in more ways than the limit of 128`}),{variants:c,inputs:u,gaps:e.Or(l,({file:e,line:t,name:n})=>`${e} ${t} ${n}`)}};