import { type Module, nameOfModule } from "./modules.ts";

// Each leaves out the artifacts of its group that have version numbers of their own.
const BOOT = /^org\.springframework\.boot:spring-boot(?:-|$)/;
const FRAMEWORK = /^org\.springframework:spring-(?!ldap|hateoas|webflow|binding)/;
const LOG4J = /^org\.apache\.logging\.log4j:log4j-(?!api-(?:kotlin|scala)|transform|changelog|docgen|audit|catalog)/;
const SECURITY = /^org\.springframework\.security:spring-security-(?!rsa|jwt|kerberos|oauth2-authorization-server)/;

const BOOT_PARENTS = /^org\.springframework\.boot:spring-boot-(?:starter-parent|dependencies|parent)$/;

/** Parents and BOMs, and what has their version. */
const FAMILIES: readonly (readonly [head: RegExp, members: RegExp])[] = [
  [BOOT_PARENTS, BOOT],
  [/^org\.springframework:spring-framework-bom$/, FRAMEWORK],
  [/^org\.apache\.logging\.log4j:log4j(?:-bom)?$/, LOG4J],
  [/^org\.springframework\.security:spring-security-bom$/, SECURITY],
  [/^org\.apache\.struts:struts2-bom$/, /^org\.apache\.struts:struts2-(?:core|[\w-]+-plugin)$/],
  [/^io\.netty:netty-bom$/, /^io\.netty:netty-(?!tcnative|build|jni)/],
  [/^org\.junit:junit-bom$/, /^org\.junit\.(?:jupiter|vintage):/],
];

const BOOT_PROPERTIES = Object.entries({
  "log4j2.version": LOG4J,
  "spring-framework.version": FRAMEWORK,
  "spring-security.version": SECURITY,
  "tomcat.version": /^org\.apache\.tomcat\.embed:/,
});

/** Whether a well-known parent or BOM gives `member` its own version, which is then known with no registry. */
export function isReleasedWith(head: Module, member: Module): boolean {
  const name = nameOfModule(head);
  return FAMILIES.find(([heads]) => heads.test(name))?.[1].test(nameOfModule(member)) ?? false;
}

/** The property through which a well-known parent lets its heirs set the version of `member`. */
export function wellKnownProperty(parent: Module, member: Module): string | undefined {
  if (!BOOT_PARENTS.test(nameOfModule(parent))) return undefined;
  const name = nameOfModule(member);
  return BOOT_PROPERTIES.find(([, members]) => members.test(name))?.[0];
}
