<h1>${title}</h1> <#-- expect: clean -->
<p>${name}</p> <#-- expect: xss -->
