<template lang="pug">
  .page(v-if="rows.length < 9")
    //-
      p(v-html="notice")
    p.lead(v-html='notice') <!-- expect: xss -->
    p(:title='notice') {{ notice }} <!-- expect: clean -->
    ul: li(
      v-for='(row, index) in rows'
      :key='index'
    )
      b(v-html='row.body') <!-- expect: xss -->
      b(v-html='row.title') <!-- expect: clean -->
    a(rel="next", :href="notice") back <!-- expect: xss -->
    a(:href='\'/find?q=\' + notice') find <!-- expect: clean -->
    p Go #[a(:href="notice") back] <!-- expect: xss -->
    <i v-html="notice"></i> <!-- expect: xss -->
</template>

<script setup>
import { useRoute } from "vue-router";

const notice = useRoute().query.notice;
const rows = [{ title: "First", body: notice }];
</script>
