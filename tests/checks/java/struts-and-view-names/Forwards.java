import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.apache.struts.action.*;
import org.apache.struts.actions.EventDispatchAction;

public class Forwards extends EventDispatchAction {
    public ActionForward go(ActionMapping mapping, ActionForm form, HttpServletRequest in, HttpServletResponse out) {
        String next = ((DynaActionForm) form).getString("next");
        new ActionForward(next); // expect: path-traversal
        new ActionForward(next, true); // expect: open-redirect
        new ActionForward(next, "/done.jsp", false); // expect: clean
        new ActionForward("done", next, false); // expect: path-traversal
        new ActionForward("done", next, true); // expect: open-redirect
        new ActionRedirect("/done.do").addParameter("next", next); // expect: clean
        return new ActionRedirect(next); // expect: open-redirect
    }
}
