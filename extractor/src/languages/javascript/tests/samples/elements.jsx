// Every form of JSX.
export default function Page({ items, ...props }) {
  return (
    <>
      <Layout.Header title="a &amp; b" icon=<Icon /> hidden {...props} />
      <ul data-kind="list" xlink:href={props.link}>
        Items&nbsp;follow: {/* one for each */}
        {items.map((item) => <svg:text key={item.id}>{item.name}</svg:text>)}
        {...items}
      </ul>
    </>
  );
}
