<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE struts PUBLIC "-//Apache Software Foundation//DTD Struts Configuration 2.5//EN"
    "https://struts.apache.org/dtds/struts-2.5.dtd">
<struts>
    <package name="default" extends="struts-default">
        <action name="greet" class="Greeting">
            <result>/greeting.jsp</result>
            <result name="input" type="freemarker">
                <param name="location">/again.ftl</param>
            </result>
        </action>
    </package>
</struts>
