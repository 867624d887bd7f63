import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.google.cloud.functions.RawBackgroundFunction;
import com.rabbitmq.client.DeliverCallback;
import io.grpc.stub.StreamObserver;
import java.io.File;
import java.util.Map;
import javax.jms.Message;
import javax.jms.MessageListener;
import javax.jms.ObjectMessage;
import javax.jms.TextMessage;
import notes.proto.Note;
import notes.proto.NotesGrpc;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.listener.AcknowledgingMessageListener;

class Listeners implements MessageListener {
    DeliverCallback delivered = (tag, delivery) -> {
        new File(new String(delivery.getBody())).delete(); // expect: path-traversal
    };

    public void onMessage(Message message) {
        new File(((TextMessage) message).getText()).delete(); // expect: path-traversal
        ((ObjectMessage) message).getObject(); // expect: unsafe-deserialization
    }

    @KafkaListener(topics = "removals")
    void removed(String name) {
        new File(name).delete(); // expect: path-traversal
    }

    @Tool(description = "Lists a folder")
    void list(int depth, String folder) {
        new File(folder).list(); // expect: path-traversal
        new File("/srv/" + depth).list(); // expect: clean
    }

    @Tool
    void listOwn(ToolContext context) {
        new File((String) context.getContext().get("home")).list(); // expect: clean
    }

    void poll(KafkaConsumer<String, String> consumer) {
        for (var record : consumer.poll(100)) {
            new File(record.value()).delete(); // expect: path-traversal
        }
        consumer.poll(100).forEach(record -> new File(record.key()).delete()); // expect: path-traversal
    }

    void unannotated(String name) {
        new File(name).delete(); // expect: clean
    }
}

class Remover implements RequestHandler<Map<String, String>, Boolean> {
    public Boolean handleRequest(Map<String, String> event, Context context) {
        new File(context.getFunctionName()).delete(); // expect: clean
        return new File(event.get("name")).delete(); // expect: path-traversal
    }
}

class Notes extends NotesGrpc.NotesImplBase {
    @Override
    public StreamObserver<Note> upload(StreamObserver<Note> answers) {
        return new StreamObserver<Note>() {
            public void onNext(Note note) {
                new File(note.getTitle()).delete(); // expect: path-traversal
            }
        };
    }

    void helper(Note note, StreamObserver<Note> answers) {
        new File(note.getTitle()).delete(); // expect: clean
    }
}

class Acknowledger implements AcknowledgingMessageListener<String, String> {
    public void onMessage(Object record, Object acknowledgment) {
        new File(record.toString()).delete(); // expect: path-traversal
    }
}

class Background implements RawBackgroundFunction {
    public void accept(String json, com.google.cloud.functions.Context context) {
        new File(json).delete(); // expect: path-traversal
        com.alibaba.fastjson2.JSONArray.parseArray(json); // expect: clean
        com.alibaba.fastjson2.JSONB.parse(json.getBytes(), // expect: unsafe-deserialization
            com.alibaba.fastjson2.JSONReader.Feature.SupportAutoType);
    }
}
