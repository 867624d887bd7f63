import { exec } from "child_process";
import { onCall, onRequest } from "firebase-functions/https";
import * as first from "firebase-functions/v1";

onRequest({ cors: true }, (request) => exec(request.query.tool)); // expect: command-injection
onCall((request) => {
  exec(request.data.tool); // expect: command-injection
  exec(request.rawRequest.query.tool); // expect: command-injection
  exec(request.auth.uid); // expect: clean
});
first.region("europe-west1").https.onRequest((request) => exec(request.query.tool)); // expect: command-injection
first.https.onCall((data, context) => {
  exec(data.tool); // expect: command-injection
  exec(context.auth.uid); // expect: clean
});
