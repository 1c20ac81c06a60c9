Third-party software in this package
====================================

Stemcall's own jars, lib/stemcall-*.jar, are under the Apache License 2.0. The libraries below are shipped unchanged,
each under its own licence. The Apache License is in LICENSE. Other texts and notices are in the META-INF folder of the
jars that carry their own, in licenses/, and at the addresses below.

The org.graalvm libraries are Copyright (c) Oracle and/or its affiliates. Most are under the Universal Permissive License
(UPL), Version 1.0. The Graal compiler (compiler/compiler.jar), the inspector and the profiler are under the GNU General
Public License, version 2, with the Classpath Exception, as the JDK is. Their source is at
https://github.com/oracle/graal.

The console's plots are drawn by uPlot, which is under the MIT License. Its text is in the uplot jar, as LICENSE.

<#list dependencyMap as entry>
<#assign library = entry.getKey()/>
${library.groupId}:${library.artifactId}:${library.version}
    Licence: ${entry.getValue()?join("; ")}
<#list library.licenses as license><#if license.url??>
    Terms:   ${license.url}
</#if></#list>
<#if library.url??>
    Home:    ${library.url}
</#if>

</#list>
