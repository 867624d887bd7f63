<%@ taglib prefix="s" uri="/struts-tags" %>
<h1><s:property value="title" escapeHtml="false"/></h1> <%-- expect: clean --%>
<p><s:property value="name"/></p> <%-- expect: clean --%>
<p><s:property value="name" escapeHtml="false"/></p> <%-- expect: xss --%>
<p>${name}</p> <%-- expect: xss --%>
