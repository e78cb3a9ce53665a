from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    """`{{ form }}` and `{{ form.name.as_field_group }}` come out in the site's own markup."""

    form_template_name = "site/form.html"
    field_template_name = "site/field.html"
