package shop.rest;

import jakarta.persistence.EntityManager;
import jakarta.ws.rs.*;
import jakarta.ws.rs.client.ClientBuilder;
import jakarta.ws.rs.core.*;
import java.net.URI;

@Path("/orders")
public class Orders {
    private EntityManager entities;

    @GET
    public void list(@QueryParam("sort") String sort, @Context UriInfo address) {
        entities.createQuery("from Order order by " + sort); // expect: sql-injection
        entities.createQuery("from Order where note = :note").setParameter("note", sort); // expect: clean
        String hook = address.getQueryParameters().getFirst("hook");
        ClientBuilder.newClient().target(hook); // expect: request-forgery
    }

    @POST
    public Response pay(@FormParam("back") String back, @FormParam("order") long order) {
        if (order > 0) {
            return Response.seeOther(URI.create("/orders/" + order)).build(); // expect: clean
        }
        return Response.seeOther(URI.create(back)).build(); // expect: open-redirect
    }
}
